import tomllib
from importlib.metadata import version

import pytest
from support.pods import FOLDERS, ROOT, environment, image, only, pod_templates, render, tool

from checkworthy.serving.settings import Settings

pytestmark = pytest.mark.system

SERVICES = [folder for folder in FOLDERS if not folder.startswith("jobs")]
OLDEST_KUBERNETES = "1.31"


def selects(labels, template):
    return labels.items() <= template["metadata"]["labels"].items()


def validate(resource):
    import kubernetes_validate
    from cloudcoil.models.prometheus_operator import v1 as prometheus

    if resource["apiVersion"] == "monitoring.coreos.com/v1":
        getattr(prometheus, resource["kind"]).model_validate(resource, extra="forbid")
    elif resource["kind"] == "RayJob":  # No package has KubeRay's schema, but its pods are plain Kubernetes.
        for template in pod_templates(resource):
            validate({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "ray"}, "template": template})
    else:
        for release in (OLDEST_KUBERNETES, kubernetes_validate.latest_version()):
            kubernetes_validate.validate(resource, release, strict=True)


def test_the_dockerfile_passes_hadolint():
    assert tool("hadolint", "--failure-threshold", "style", ROOT / "Dockerfile") == ""


def test_the_build_context_holds_what_the_dockerfile_copies():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    copies = [line.split()[1:-1] for line in lines if line.startswith("COPY") and "--from" not in line]
    copied = {name.rstrip("/") for names in copies for name in names}
    assert copied == {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert [name for name in copied if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_resources_fit_their_schemas(folder):
    assert render(folder)
    for resource in render(folder):
        validate(resource)


@pytest.mark.parametrize("kind", ["Deployment", "ServiceMonitor", "PrometheusRule"])
def test_the_schemas_catch_a_misspelt_field(kind):
    resource = only("overlays/monitoring", kind)
    with pytest.raises(Exception, match="selecter"):
        validate(resource | {"spec": resource["spec"] | {"selecter": {}}})


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_pod_is_restricted_and_fenced(folder):
    policies = [resource["spec"] for resource in render(folder) if resource["kind"] == "NetworkPolicy"]
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    templates = list(pod_templates(render(folder)))
    assert templates
    for template in templates:
        pod, context = template["spec"], template["spec"]["securityContext"]
        fences = [policy for policy in policies if selects(policy["podSelector"]["matchLabels"], template)]
        assert {way for policy in fences for way in policy["policyTypes"]} == {"Ingress", "Egress"}
        assert pod["automountServiceAccountToken"] is False
        assert (context["runAsNonRoot"], context["seccompProfile"]) == (True, {"type": "RuntimeDefault"})
        assert image("USER") == [f"{context['runAsUser']}:{context['runAsGroup']}"]
        for container in pod["containers"]:
            assert container["image"].partition("-")[0] == f"checkworthy:{release}"
            assert container["securityContext"] == {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            }
            assert all({"cpu", "memory"} <= set(container["resources"][kind]) for kind in ("requests", "limits"))
            assert {mount["name"] for mount in container["volumeMounts"]} == {each["name"] for each in pod["volumes"]}


@pytest.mark.parametrize("folder", SERVICES)
def test_the_parts_of_the_service_find_each_other(folder):
    deployment, service = only(folder, "Deployment"), only(folder, "Service")["spec"]
    template = deployment["spec"]["template"]
    (container,) = template["spec"]["containers"]
    assert selects(service["selector"], template)
    assert selects(only(folder, "PodDisruptionBudget")["spec"]["selector"]["matchLabels"], template)
    assert only(folder, "HorizontalPodAutoscaler")["spec"]["scaleTargetRef"]["name"] == deployment["metadata"]["name"]
    assert [port["targetPort"] for port in service["ports"]] == [port["name"] for port in container["ports"]]
    assert container["args"] == image("CMD")


@pytest.mark.parametrize("folder", SERVICES)
def test_the_settings_are_real_and_a_stopping_pod_has_time_to_finish(folder):
    pod = only(folder, "Deployment")["spec"]["template"]["spec"]
    variables = environment(folder, pod["containers"][0])
    given = {name.partition("_")[2].lower(): variables[name] for name in variables if name.startswith("CHECKWORTHY_")}
    assert set(given) <= set(Settings.model_fields)
    settings = Settings(**given)
    assert settings.api_keys
    longest = settings.drain_seconds + settings.body_timeout_seconds + settings.timeout_seconds
    assert pod["terminationGracePeriodSeconds"] > longest
    assert f"--stop-timeout {pod['terminationGracePeriodSeconds']} " in (ROOT / "docs/deployment.md").read_text()


def test_the_gpu_overlay_asks_for_a_gpu_and_uses_it():
    (container,) = only("overlays/gpu", "Deployment")["spec"]["template"]["spec"]["containers"]
    assert container["image"].endswith("-cuda")
    assert container["resources"]["limits"]["nvidia.com/gpu"] == 1
    assert environment("overlays/gpu", container)["CHECKWORTHY_SCORE_DEVICE"] == "cuda"
    assert "/usr/local/nvidia/lib64" in environment("overlays/gpu", container)["LD_LIBRARY_PATH"].split(":")


def test_the_fact_check_overlay_mounts_the_index_that_it_names_read_only():
    pod = only("overlays/fact-checks", "Deployment")["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    index = environment("overlays/fact-checks", container)["CHECKWORTHY_FACT_CHECKS"]
    (mount,) = (mount for mount in container["volumeMounts"] if index.startswith(mount["mountPath"] + "/"))
    (volume,) = (volume for volume in pod["volumes"] if volume["name"] == mount["name"])
    assert mount["readOnly"] is volume["persistentVolumeClaim"]["readOnly"] is True


def test_the_ray_job_names_the_pinned_ray():
    assert only("jobs/ray", "RayJob")["spec"]["rayClusterSpec"]["rayVersion"] == version("ray")
