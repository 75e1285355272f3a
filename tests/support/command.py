"""The `checkworthy` command, run in this process or as its own."""

import json
import sys

from typer.testing import CliRunner

from checkworthy.cli import app

COMMAND = [sys.executable, "-m", "checkworthy"]
CLAIM = "Rents rose 40 percent since 2019."
OTHER_CLAIM = "Unemployment fell from 9 percent to 4 percent last year."
DEBATE = f"MORENO: Thank you. {CLAIM}\n\nO'NEIL: Good evening. {OTHER_CLAIM}\n"
GERMAN = (
    "Die Mieten sind seit 2019 um 40 Prozent gestiegen. Wir haben in den letzten Jahren nicht genug gebaut. "
    "Das ist die Wahrheit, und die Regierung will sie nicht hören. Ich werde mich auch für die Menschen einsetzen."
)


def run(*arguments, stdin=None, status=0):
    outcome = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert outcome.exit_code == status, outcome.output
    return outcome


def records(*arguments, stdin=None):
    return [json.loads(line) for line in run(*arguments, "--format", "jsonl", stdin=stdin).stdout.splitlines()]


def refusal(*arguments, stdin=None):
    outcome = run(*arguments, stdin=stdin, status=2)
    assert not outcome.stdout
    return outcome.stderr
