"""The game as its rules name it."""

from tallyhold_client.calls import Call, get
from tallyhold_client.methods import Section, answered
from tallyhold_client.wires import W
from tallyhold_contracts import world


class Game(Section[W]):
    @answered
    def get(self) -> Call[world.World]:
        """The systems that are on, and the game's currencies, rarities, aisles and slots."""
        return get("/v1/world", world.GetWorld)
