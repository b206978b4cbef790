"""Tallyhold's Python client. The models of its requests and answers are in `tallyhold_contracts`."""

from tallyhold_client.client import AsyncClient, Client
from tallyhold_client.errors import (
    EventsMissed,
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
from tallyhold_client.streams import AsyncStream, Stream

__all__ = [
    "AsyncClient",
    "AsyncPages",
    "AsyncStream",
    "Client",
    "EventsMissed",
    "Forbidden",
    "Invalid",
    "NotFound",
    "OutcomeUnknown",
    "Pages",
    "Refused",
    "Retries",
    "Stream",
    "TallyholdError",
    "Unauthenticated",
]
