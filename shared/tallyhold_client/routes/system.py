"""How the services are doing."""

from tallyhold_client.calls import Call, get
from tallyhold_client.methods import Section, answered
from tallyhold_client.wires import W
from tallyhold_contracts import system


class System(Section[W]):
    @answered
    def status(self) -> Call[system.SystemStatus]:
        """Which services are serving, and what each has waiting. For the operator."""
        return get("/v1/system", system.ReadSystem)
