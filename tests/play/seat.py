"""A guest's seat at the game: their page, and the server's side of their mission."""

import contextlib
import json
import secrets

import httpx

from tallyhold_client import AsyncClient
from tallyhold_kingdom.bots.reign import reign_by_steps
from tests.support.world import SERVER_KEY, ok

MISSIONS = "/v1/kingdom/missions"
MINIMAP_PIXELS = (204, 136)
SMALL_WINDOW = {"viewport": {"width": 900, "height": 560}, "reduced_motion": "reduce"}

# Drawn in software at 60 Hz, a page would take a whole core while its test only waits.
SLOW_FRAMES = "window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 250)"
_REMEMBER = """if (location.origin === "%s" && !location.search) {
  for (const [name, value] of Object.entries(%s)) {
    localStorage["tallyhold.play." + name] ??= JSON.stringify(value);
  }
}"""
_HOLD_NEWS = """() => {
  const set = setTimeout;
  window.setTimeout = (then, ms) => set(then, ms > 2500 ? 1e8 : ms);
  (window.undo ??= []).push(() => (window.setTimeout = set));
}"""
QUIET = {"effects": 0, "music": 0, "guided": True}
_UNTIL = """await (async () => {
  for (let tries = 0; !(%s); tries++) {
    if (tries === 3000) throw new Error("It did not come about within a minute.");
    await new Promise((resolve) => setTimeout(resolve, 20));
    game = app.game;
  }
})()"""


class Seat:
    def __init__(self, world, url, visitor):
        self.world, self.url, self.visitor, self.page = world, url, visitor, visitor.page
        self.device_secret = secrets.token_hex(16)
        self.mission = None

    @classmethod
    async def take(cls, world, url, visitor, **preferences):
        """Its browser has been here before, and remembers a guest and these preferences."""
        seat = cls(world, url, visitor)
        known = {"deviceSecret": seat.device_secret} | QUIET | preferences
        await visitor.context.add_init_script(_REMEMBER % (url, json.dumps(known)))
        guest = ok(await world.anyone.post("/v1/tokens/guest", json={"device_secret": seat.device_secret}))
        seat.player = guest["player"]
        return seat

    async def start(self, level, seed=1):
        body = {"level": level, "paused": True, "seed": seed}
        self.mission = ok(await self.world.acting_for(self.player).post(MISSIONS, json=body))["id"]

    async def join(self):
        await self.visitor.load(f"{self.url}/play/#mission={self.mission}")
        await self.caught_up()

    async def open_menu(self):
        if self.is_on_the_page():
            await self.js("app.go()")
        else:
            await self.visitor.load(f"{self.url}/play/")

    def is_on_the_page(self):
        return self.page.url.partition("#")[0] == f"{self.url}/play/"

    async def prefer(self, **preferences):
        await self.js("Object.entries(arg).forEach((each) => app.preferences.set(...each))", preferences)

    async def hold_news(self):
        """News then stays until it is dismissed, however slow the machine."""
        await self.page.evaluate(_HOLD_NEWS)

    async def unfinished(self):
        missions = ok(await self.world.acting_for(self.player).get(MISSIONS))["items"]
        return [mission["id"] for mission in missions if mission["status"] in ("running", "paused")]

    async def view(self, name=""):
        path = f"{MISSIONS}/{self.mission}/{name}".rstrip("/")
        return ok(await self.world.acting_for(self.player).get(path))

    async def entities(self, **fields):
        return [each for each in (await self.view("map"))["entities"] if fields.items() <= each.items()]

    async def order(self, kind, **fields):
        path = f"{MISSIONS}/{self.mission}/orders"
        return ok(await self.world.acting_for(self.player).post(path, json={"type": kind, **fields}))[
            "entity"
        ]

    async def step(self, ticks, watched=True):
        mission = ok(await self.world.server.post(f"{MISSIONS}/{self.mission}/steps", json={"ticks": ticks}))
        if watched:
            await self.caught_up()
        return mission

    async def let_the_bot_rule(self, until_tick):
        transport = httpx.ASGITransport(self.world.app)
        async with AsyncClient("http://world", SERVER_KEY, transport=transport) as client:
            return await reign_by_steps(client.acting_for(self.player), self.mission, until_tick)

    async def caught_up(self):
        mission = await self.view()
        await self.until(
            "game?.mission?.id === arg.id && game.realm?.tick === arg.tick"
            " && game.realm.status === arg.status"
            " && game.realm.gold.treasury === arg.gold.treasury",
            mission,
        )

    async def js(self, expression, arg=None):
        """Its value in the page, with the page's `app` and `game` at hand."""
        at_hand = "const { app } = await import('./main.js'); let { game } = app"
        return await self.page.evaluate(f"async (arg) => {{ {at_hand}; return ({expression}) }}", arg)

    async def until(self, expression, arg=None):
        await self.js(_UNTIL % expression, arg)

    async def look_at(self, tile):
        """By a click on the minimap."""
        width, height = await self.js("[game.realm.width, game.realm.height]")
        scale = min(MINIMAP_PIXELS[0] / width, MINIMAP_PIXELS[1] / height)
        box = await self.page.get_by_label("Minimap").bounding_box()
        x = box["x"] + MINIMAP_PIXELS[0] / 2 + (tile[0] + 0.5 - width / 2) * scale
        y = box["y"] + box["height"] - MINIMAP_PIXELS[1] / 2 + (tile[1] + 0.5 - height / 2) * scale
        await self.page.mouse.click(x, y)

    async def pixel_of(self, tile):
        return await self.js("game.scene.camera.toScreen(arg)", tile)

    async def click_tile(self, tile):
        await self.look_at(tile)
        await self.page.mouse.click(*await self.pixel_of(tile))

    async def press(self, name, within=None):
        """Clicks a button that gives an order, and waits until the page shows what came of it."""
        async with self.ordering():
            await (within or self.page).get_by_role("button", name=name).click()

    @contextlib.asynccontextmanager
    async def ordering(self):
        async with self.page.expect_response("**/orders") as answer:
            yield
        await answer.value
        await self.caught_up()

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, **options)

    def panel(self, name):
        return self.page.get_by_role("complementary", name=name)
