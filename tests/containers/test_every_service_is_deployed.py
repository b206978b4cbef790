"""These read files, and need no Docker."""

import yaml

from tallyhold.wiring import SERVICES
from tests.containers.images import ROOT


def read(path):
    return yaml.safe_load((ROOT / path).read_text())


def test_the_compose_file_serves_each_service_and_the_gateway():
    commands = {
        name: each.get("command", []) for name, each in read("deploy/compose.yaml")["services"].items()
    }
    served = {name: command[1] for name, command in commands.items() if command[:1] == ["serve"]}
    assert served == {name: name for name in (*SERVICES, "projections", "gateway")}, (
        "give it a line in deploy/compose.yaml"
    )


def test_kubernetes_runs_each_service_and_knows_which_have_partitions():
    listed = [
        each for each in read("k8s/base/kustomization.yaml")["resources"] if each.startswith("services/")
    ]
    assert sorted(listed) == [f"services/{name}" for name in sorted(SERVICES)], (
        "copy a folder of k8s/base/services, and list it in k8s/base/kustomization.yaml"
    )
    for name, service in SERVICES.items():
        folder = read(f"k8s/base/services/{name}/kustomization.yaml")
        assert folder["nameSuffix"] == f"-{name}"
        assert folder["labels"][0]["pairs"] == {
            "app.kubernetes.io/component": name,
            "tallyhold/scaling": "partitions" if len(service.partitions(2)) > 1 else "standby",
        }
