"""The programs that `make check-deploy` installs, and a Kubernetes API server made of them."""

import secrets
import subprocess

from tests.containers.images import ROOT, run
from tests.support.servers import LOOPBACK, MissingProgram, Server, free_port

TOOLS = ROOT / ".tools/bin"


def tool(name):
    if not (TOOLS / name).exists():
        raise MissingProgram(f"{name} is not in .tools: run `make check-deploy`")
    return TOOLS / name


class Etcd(Server):
    def __init__(self):
        self._program = tool("etcd")
        super().__init__()
        self.url = f"http://{LOOPBACK}:{self.port}"

    def command(self):
        peer = f"http://{LOOPBACK}:{free_port()}"
        return [
            self._program,
            f"--listen-client-urls={self.url}",
            f"--advertise-client-urls={self.url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        ]


class ApiServer(Server):
    """It validates and admits as a cluster does. It has no controllers and no nodes."""

    timeout_seconds = 180

    def __init__(self, etcd):
        self._program = tool("kube-apiserver")
        super().__init__()
        self._etcd = etcd
        self._token = secrets.token_hex(16)
        (self.folder / "tokens").write_text(f"{self._token},test,test,system:masters\n")
        (self.folder / "kubeconfig").touch()
        run("openssl", "genrsa", "-out", self.folder / "key", "2048")

    def command(self):
        return [
            self._program,
            f"--etcd-servers={self._etcd.url}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--cert-dir=.",
            "--token-auth-file=tokens",
            "--service-account-key-file=key",
            "--service-account-signing-key-file=key",
            f"--service-account-issuer=https://{LOOPBACK}",
        ]

    def is_ready(self):
        return super().is_ready() and self.kubectl("get", "--raw=/readyz").returncode == 0

    def kubectl(self, *args, input=None):
        """With an empty configuration, so that it cannot reach a cluster of the developer's."""
        access = [
            "--kubeconfig=kubeconfig",
            "--cache-dir=cache",
            f"--server=https://{LOOPBACK}:{self.port}",
            "--certificate-authority=apiserver.crt",
            f"--token={self._token}",
        ]
        command = [tool("kubectl"), *access, *args]
        return subprocess.run(command, input=input, cwd=self.folder, capture_output=True, text=True)
