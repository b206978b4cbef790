import subprocess

import pytest
import yaml

from tests.containers.images import ROOT, run


def made_in(folder):
    secrets = yaml.safe_load_all(run("k8s/make-secrets", "test", folder))
    return {
        f"{each['metadata']['name']}/{key}": data for each in secrets for key, data in each["data"].items()
    }


def test_only_what_was_deleted_is_made_again(tmp_path):
    first = made_in(tmp_path)
    (tmp_path / "nats/password").unlink()
    (tmp_path / "nats-tls/tls.crt").unlink()
    second = made_in(tmp_path)

    changed = {name for name in first if first[name] != second[name]}
    assert changed == {"nats/password", "nats-tls/tls.crt", "nats-tls/tls.key"}
    assert all(path.stat().st_mode & 0o077 == 0 for path in tmp_path.rglob("*"))


@pytest.mark.parametrize(
    ("secret", "purpose", "host"),
    [
        ("nats-tls", "sslserver", "nats"),
        ("postgres-tls", "sslserver", "postgres"),
        ("tallyhold-tls", "sslclient", "tallyhold"),
    ],
)
def test_a_certificate_passes_the_strict_check_that_newer_pythons_make(tmp_path, secret, purpose, host):
    made_in(tmp_path)
    checks = ["-x509_strict", "-purpose", purpose, "-verify_hostname", host]
    assert "OK" in run("openssl", "verify", *checks, "-CAfile", "ca.crt", "tls.crt", cwd=tmp_path / secret)


@pytest.mark.parametrize("args", [[], ["--help"], ["../up"], ["two words"]])
def test_what_is_no_namespace_gets_the_usage(args):
    result = subprocess.run([ROOT / "k8s/make-secrets", *args], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr[:6]) == (2, "", "Usage:")
