"""A throwaway authority, and a certificate from it that is good for a server or a client on loopback."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.support.servers import LOOPBACK, find_program


class Certificates(NamedTuple):
    ca: Path
    cert: Path
    key: Path


def make_certificates(folder):
    ca, ca_key, cert, key = (folder / name for name in ("ca.pem", "ca.key", "cert.pem", "cert.key"))
    _certify("/CN=Test authority", ca, ca_key)
    extensions = ["-addext", f"subjectAltName=IP:{LOOPBACK}", "-addext", "basicConstraints=CA:FALSE"]
    _certify("/CN=Test", cert, key, "-CA", ca, "-CAkey", ca_key, *extensions)
    return Certificates(ca, cert, key)


def _certify(subject, cert, key, *more):
    new_key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key]
    command = [find_program("openssl"), "req", "-x509", *new_key, "-subj", subject, "-out", cert, *more]
    subprocess.run(command, check=True, capture_output=True)
