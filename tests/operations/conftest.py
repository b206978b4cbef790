from tests.battlefield.conftest import make_front  # noqa: F401
from tests.city.conftest import new_game, rich_game  # noqa: F401
