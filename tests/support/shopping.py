"""Short ways to trade with the shop over HTTP, and to write a catalog."""

import csv
import io

from tallyhold_core.rules.catalog_table import COLUMNS
from tallyhold_core.runtime.payments.saga_state import open_sagas
from tallyhold_core.storage.store import Store
from tests.support.waiting import eventually

NO_SALE = {"shop.toml": "sale_items = 0"}
"""Rules under which no price depends on the day's draw."""


def catalog(**items):
    """The text of a `catalog.csv`, from each item's id and its cells."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows({"id": item, "name": item.title(), **cells} for item, cells in items.items())
    return text.getvalue()


def cosmetic(price, **cells):
    return {"aisle": "cosmetic", "price": price, **cells}


def lines(**quantities):
    return [{"item": item, "quantity": quantity} for item, quantity in quantities.items()]


async def buy(world, player, **quantities):
    return await world.acting_for(player).post("/v1/shop/purchases", json={"lines": lines(**quantities)})


async def sell(world, player, **quantities):
    return await world.acting_for(player).post("/v1/shop/sales", json={"lines": lines(**quantities)})


async def offers(world, **query):
    answer = await world.acting_for("visitor").get("/v1/shop/offers", params={"limit": 500, **query})
    return {offer["item"]: offer for offer in body(answer)["items"]}


async def wallet(world, player):
    return await world.balances(f"player:{player}")


async def until_paying(world, service, count=1):
    """Wait until a service has that many payments on disk for the ledger to answer."""

    async def paying():
        return len(await open_sagas(Store(world.database, service))) == count

    await eventually(paying, what=f"{count} open payments in {service}")


def body(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def outcome(answer):
    """The status of a success, or the status and code of a refusal."""
    return answer.status_code if answer.is_success else (answer.status_code, answer.json()["code"])
