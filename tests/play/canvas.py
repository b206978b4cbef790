"""Reads what the page has drawn."""

# Notes each icon, label and entity as it is put on the map, under the name that it was asked for by.
_WATCH_STAMPS = """async () => {
  const { Sprites } = await import("./map/sprites.js"), { Terrain } = await import("./map/terrain.js");
  const names = new WeakMap();
  const keep = (owner, name) => {
    const original = owner[name];
    (window.undo ??= []).push(() => (owner[name] = original));
    return original;
  };
  for (const method of ["icon", "label", "thing"]) {
    const original = keep(Sprites.prototype, method);
    Sprites.prototype[method] = function (what, ...rest) {
      const sprite = original.call(this, what, ...rest);
      names.set(sprite.image, { name: what.kind ?? what, sprite });
      return sprite;
    };
  }
  const draw = keep(Terrain.prototype, "draw");
  Terrain.prototype.draw = function (...all) { window.stamps = []; draw.apply(this, all) };
  const context = document.querySelector(".map").getContext("2d"), { drawImage } = context;
  context.drawImage = (image, x, y, width, height) => {
    const { name, sprite } = names.get(image) ?? {};
    if (name) stamps.push({ name, x: x + sprite.left, y: y + sprite.top, width, image });
    drawImage.call(context, image, x, y, width, height);
  };
  // Frames are now drawn by the test, at times of its choosing.
  keep(window, "requestAnimationFrame");
  keep(performance, "now");
  window.pending = null;
  window.requestAnimationFrame = (frame) => { pending = frame };
}"""
_COUNT = """([selector, [left, top, width, height], color]) => {
  const { data } = document.querySelector(selector).getContext("2d").getImageData(left, top, width, height);
  let count = 0;
  for (let n = 0; n < data.length; n += 4) {
    count += color.every((part, k) => Math.abs(data[n + k] - part) < 12);
  }
  return count;
}"""


class Canvas:
    def __init__(self, seat):
        self._seat = seat

    @classmethod
    async def watch(cls, seat):
        await seat.page.evaluate(_WATCH_STAMPS)
        return cls(seat)

    async def frame(self, later_ms=0):
        """Draws a frame, and gives its stamps by name. The page's clock stands still but for `later_ms`."""
        await self._seat.until("(game.scene.wake(), window.pending !== null)")
        return await self._seat.js(
            """(() => {
              const now = performance.now() + arg, frame = pending;
              performance.now = () => now;
              pending = null;
              frame(now);
              const told = ({ image, ...stamp }) => [stamp.name, { ...stamp, picture: image.toDataURL() }];
              return Object.fromEntries(stamps.map(told));
            })()""",
            later_ms,
        )

    async def count(self, color, selector=".map", box=(0, 0, 900, 560)):
        """The pixels of about that colour."""
        return await self._seat.page.evaluate(_COUNT, [selector, box, color])
