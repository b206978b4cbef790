"""Tallyhold's Python client. The models of its requests and answers are in `tallyhold_contracts`."""

from tallyhold_client.client import AsyncClient, Client
from tallyhold_client.errors import (
    Forbidden,
    Invalid,
    NotFound,
    OutcomeUnknown,
    Refused,
    TallyholdError,
    Unauthenticated,
)
from tallyhold_client.pages import AsyncPages, Pages
from tallyhold_client.retries import Retries

__all__ = [
    "AsyncClient",
    "AsyncPages",
    "Client",
    "Forbidden",
    "Invalid",
    "NotFound",
    "OutcomeUnknown",
    "Pages",
    "Refused",
    "Retries",
    "TallyholdError",
    "Unauthenticated",
]
