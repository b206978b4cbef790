"""Gives a call its one reply, however the work for it ends."""

import logging
from collections.abc import Awaitable, Callable

from tallyhold_contracts.refusals import Failed, Refusal, Unavailable
from tallyhold_core.bus.wire import Reply
from tallyhold_core.storage.database import StorageError

logger = logging.getLogger(__name__)


async def reply_after(
    work: Callable[[], Awaitable[Reply]], respond: Callable[[Reply], None], service: str
) -> None:
    reply = None
    try:
        reply = await work()
    except Refusal as refusal:
        reply = Reply.refusing(refusal)
    except StorageError as fault:
        logger.warning("%s", fault)
    except Exception:
        logger.exception("%s failed to answer a query.", service)
        reply = Reply.refusing(Failed("The server met a fault."))
    finally:
        respond(reply or Reply.refusing(Unavailable(f"The {service} service is restarting.")))
