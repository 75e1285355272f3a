import subprocess

from support.server import PROGRAMS


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_document(server, tmp_path):
    paths = server.client.get("/docs.json").json()["paths"]
    assert {"/v1/score", "/v1/attribute", "/v1/reduce", "/v1/transcripts", "/api/v2/score/text/{text}"} <= set(paths)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [PROGRAMS / "schemathesis", "run", f"{server.url}/docs.json", "--header", "x-api-key: first-key"]
    options = f"--checks {checks} --phases examples,fuzzing --max-examples 15 --seed 1 --request-timeout 120"
    options += " --suppress-health-check all"
    run = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"Tested: {len(paths)}" in run.stdout
