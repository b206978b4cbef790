"""Views: messages as light structs, for paths on which a pydantic model would cost more than the work."""

from typing import Any, ClassVar

import msgspec

from tallyhold_contracts.messages import Command, Event


class EventView(msgspec.Struct, gc=False):
    """Some fields of the event that it is `of`. One that has them all can be logged in its place."""

    of: ClassVar[type[Event]]


class CommandView(msgspec.Struct, gc=False):
    """The fields of the command that it is `of`, which its sender has validated."""

    of: ClassVar[type[Command[Any]]]


def model_of(message: Any) -> Any:
    """The message that a view with all its fields stands for. Anything else is given back as it is."""
    is_view = isinstance(message, EventView | CommandView)
    return message.of.model_validate_json(msgspec.json.encode(message)) if is_view else message
