"""Reads a population file, in which a kind of player has the habits of every installed system."""

from typing import Annotated, Any

from pydantic import Field, create_model

from tallyhold_core.installed import installed_services
from tallyhold_core.rules import Identifier, RulesError
from tallyhold_core.rules.toml import table_of, validated
from tallyhold_simulator.population import FILE, Kind, Population
from tallyhold_simulator.systems import installed_bots

_MOST_KINDS = 50


def read_population(text: str, default: str) -> Population:
    """A top-level key that the text lacks takes the default's, less what is for systems not installed."""
    kind: Any = create_model("Kind", __base__=_habits())
    kinds = Annotated[dict[Identifier, kind], Field(max_length=_MOST_KINDS)]
    model = create_model("Population", __base__=Population, kinds=(kinds, ...))
    usual = table_of({FILE: default}, FILE, {})
    usual["kinds"] = {
        name: {field: value for field, value in its.items() if field in kind.model_fields}
        for name, its in usual["kinds"].items()
        if its.get("only_with") in (None, *installed_services())
    }
    population = validated(usual | table_of({FILE: text}, FILE, {}), FILE, model)
    population._has_usual_weights = population.loot_weights == usual["loot_weights"]
    return population


def _habits() -> tuple[type[Kind], ...]:
    habits = {name: bots.habits for name, bots in installed_bots().items() if bots.habits is not Kind}
    owners: dict[str, str] = {}
    for name, its in habits.items():
        for field in sorted(its.model_fields.keys() - Kind.model_fields.keys()):
            if owners.setdefault(field, name) != name:
                raise RulesError(f"the bots of {owners[field]} and of {name} both have a habit named {field}")
    return (*habits.values(), Kind)
