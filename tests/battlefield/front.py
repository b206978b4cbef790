"""A season under way, played over HTTP. Guild `g0` has the players `g0-0`, its leader, `g0-1` and so on."""

import json

from tallyhold_core.runtime.payments.saga_state import open_sagas
from tallyhold_core.storage.store import Store
from tests.support.waiting import eventually
from tests.support.world import ok

US, LEADER = "g0", "g0-0"
UNBEATABLE = 5000
"""An attack bonus that wins every fight until attrition is far past 100."""

EXTERNAL = 'resolver = "external"'
THREE_SLOTS = "slot_weights = [0, 0, 0, 1]\nheadquarters_slots = 3"
PATIENT_ENVOYS = "rounds = 6"
"""With these, trying every option in turn always wins."""
GOODS = [f"{era}_good_{number}" for era in ("iron", "medieval", "modern") for number in range(1, 7)]


def needing(advances):
    levels = ", ".join(
        f"{league} = {advances}" for league in ("copper", "silver", "gold", "platinum", "diamond")
    )
    return f"advances_needed = {{ volcano = {{ {levels} }}, waterfall = {{ {levels} }} }}"


def yielding(points):
    return f"points_per_hour = [{f'{{ least = {points}, most = {points} }}, ' * 4}]"


class Front:
    """`id` is the battlefield of `US`. `road` is the outer ring from its headquarters to that of `them`."""

    def __init__(self, world):
        self.world = world

    async def found(self, guild, points=0, eras=("iron",)):
        await self.recruit(f"{guild}-0", None, eras[0])
        ok(await self.world.acting_for(f"{guild}-0").post("/v1/guilds", json={"id": guild, "name": guild}))
        for number, era in enumerate(eras[1:], 1):
            await self.recruit(f"{guild}-{number}", guild, era)
        if points:
            await self.world.advance(seconds=0)
            ok(await self.world.operator.put(f"/v1/league/guilds/{guild}", json={"points": points}))

    async def recruit(self, player, guild, era="iron"):
        await self.edit(player, era=era, technologies=["military_tactics"], attack_bonus=UNBEATABLE)
        if guild:
            await self.join(player, guild)

    async def edit(self, player, **profile):
        ok(await self.world.server.patch(f"/v1/players/{player}", json=profile))

    async def join(self, player, guild):
        ok(await self.world.acting_for(player).post(f"/v1/guilds/{guild}/members", json={}))

    async def leave(self, player, guild):
        ok(await self.world.acting_for(player).delete(f"/v1/guilds/{guild}/members/{player}"))

    async def move(self, player, old, new):
        await self.leave(player, old)
        await self.join(player, new)

    async def start(self):
        await self.world.advance(seconds=0)
        ok(await self.world.operator.post("/v1/league/seasons", json={}))
        await self.survey()

    async def next_season(self):
        await self.world.advance(days=14)
        await self.survey()

    async def survey(self, guild=US):
        await self.world.advance(seconds=0)
        self.season = ok(await self.world.acting_for(LEADER).get("/v1/league/seasons/current"))
        (self.id,) = (each["id"] for each in self.season["battlefields"] if guild in each["guilds"])
        self.path = f"/v1/battlefields/{self.id}"
        edge = [each for each in (await self.map())["provinces"] if each["ring"] == 4]
        home = next(n for n, each in enumerate(edge) if each["headquarters"] and each["owner"] == guild)
        onward = edge[home + 1 :] + edge[:home]
        gap = next(n for n, each in enumerate(onward) if each["headquarters"])
        self.home, self.road = edge[home]["id"], [each["id"] for each in onward[:gap]]
        self.their_home, self.them = onward[gap]["id"], onward[gap]["owner"]
        self.rival = f"{self.them}-0"

    async def map(self):
        return ok(await self.world.acting_for(LEADER).get(self.path))

    async def province(self, province):
        return next(each for each in (await self.map())["provinces"] if each["id"] == province)

    async def standing(self, guild=US):
        return next(each for each in (await self.map())["standings"] if each["guild"] == guild)

    async def war(self, player=LEADER):
        return ok(await self.world.acting_for(player).get("/v1/me/war"))

    def fight(self, province, player=LEADER, **request):
        return self.world.acting_for(player).post(f"{self.path}/provinces/{province}/fights", **request)

    def report(self, fight, won, **request):
        return self.world.server.put(
            f"{self.path}/fights/{fight['id']}/outcome", json={"won": won}, **request
        )

    async def win(self, province, player=LEADER, times=1):
        """The last of so many won fights, with either resolver."""
        for _ in range(times):
            fight = ok(await self.fight(province, player))
            if fight["won"] is None:
                fight = ok(await self.report(fight, True))
            assert fight["won"]
        return fight

    async def take(self, *provinces, player=LEADER):
        for province in provinces:
            while not (await self.win(province, player))["captured"]:
                pass

    async def meet(self):
        """Bring both guilds next to one province, and give it."""
        await self.take(self.road[0])
        await self.take(*self.road[:1:-1], player=self.rival)
        return self.road[1]

    def negotiate(self, province, player=LEADER):
        return self.world.acting_for(player).post(f"{self.path}/provinces/{province}/negotiations")

    def offer(self, negotiation, goods, player=None):
        """`goods` is one for all who wait, or one for each."""
        goods = dict.fromkeys(negotiation["waiting"], goods) if isinstance(goods, str) else goods
        offers = [{"envoy": envoy, "good": good} for envoy, good in goods.items()]
        client = self.world.acting_for(player or negotiation["player"])
        return client.post(f"{self.path}/negotiations/{negotiation['id']}/offers", json={"offers": offers})

    async def try_each_option(self, province, player=LEADER):
        negotiation = ok(await self.negotiate(province, player))
        for good in negotiation["options"]:
            if negotiation["won"] is None:
                negotiation = ok(await self.offer(negotiation, good))
        return negotiation

    async def fill(self, account, amount=1_000_000):
        moves = [{"from": "world:grants", "to": account, "asset": good, "amount": amount} for good in GOODS]
        ok(await self.world.server.post("/v1/transfers", json={"reason": "grant", "moves": moves}))

    async def site(self, province, player=LEADER):
        return ok(await self.world.acting_for(player).get(f"{self.path}/provinces/{province}/buildings"))

    def build(self, province, building, player=LEADER, **fields):
        path = f"{self.path}/provinces/{province}/buildings"
        return self.world.acting_for(player).post(path, json={"building": building, **fields})

    def rush(self, province, slot, player=LEADER):
        return self.world.acting_for(player).post(f"{self.path}/provinces/{province}/buildings/{slot}/rush")

    async def events(self, kind):
        logs = [await self.world.log(name) for name in self._streams()]
        return [json.loads(entry.body) for log in logs for entry in log if entry.type == kind]

    async def until_paying(self):
        """Wait for a payment to be open, as it stays while the ledger is stopped."""

        stores = [Store(self.world.database, name) for name in self._streams()]

        async def is_open():
            return [saga for store in stores for saga in await open_sagas(store)]

        await eventually(is_open)

    def _streams(self):
        return [name for name in self.world.hosts if name.startswith("battlefield-")]
