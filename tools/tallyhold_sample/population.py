"""The sample's bot players, who are the simulator's default."""

from importlib import resources

from tallyhold_simulator.population import FILE, Population
from tallyhold_simulator.population_file import read_population


def sample_population(changes: str = "") -> Population:
    """`changes` is a population file, whose top-level keys take the place of the sample's."""
    return read_population(changes, (resources.files(__package__) / FILE).read_text(encoding="utf-8"))
