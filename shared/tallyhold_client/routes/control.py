"""The world's clock."""

from datetime import datetime

from tallyhold_client.calls import Call, get, post
from tallyhold_client.methods import Section, answered
from tallyhold_client.wires import W
from tallyhold_contracts import control


class Clock(Section[W]):
    @answered
    def read(self) -> Call[control.Clock]:
        """The game's time."""
        return get("/v1/clock", control.ReadClock)

    @answered
    def machine(self) -> Call[control.MachineClock]:
        """Whether the machine's clock has jumped away from game time. For the operator."""
        return get("/v1/clock/machine", control.ReadMachineClock)

    @answered
    def confirm(
        self, machine_time: datetime, *, note: str | None = None, key: str | None = None
    ) -> Call[control.MachineClock]:
        """Have the world follow the machine's clock now, if that shows this time. For the operator."""
        return post(
            "/v1/clock/confirmations", control.ConfirmClock, key, machine_time=machine_time, note=note
        )

    @answered
    def advance(self, seconds: int, *, key: str | None = None) -> Call[control.Clock]:
        """Move a sandbox's clock on, and wait until every timer due has fired. For the operator."""
        return post("/v1/sandbox/clock", control.AdvanceClock, key, advance_seconds=seconds)
