/** The pointer on the map, and the keys. */

import { actorAt } from "./map/actors.js";
import { orderOf } from "./tools.js";

const DRAG_PIXELS = 6;
const WHEEL_STEP = 90;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./game.js").Game} game */
export function listenToPointer(game) {
  const { scene } = game;
  const { element, camera } = scene;
  const pixelOf = (event) => [event.offsetX, event.offsetY];
  let press = null;
  let turned = 0;

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    press = { pixel: pixelOf(event), dragged: false };
  };
  element.onpointermove = (event) => {
    scene.pointer = pixelOf(event);
    if (press) {
      const [right, down] = [press.pixel[0] - event.offsetX, press.pixel[1] - event.offsetY];
      if (press.dragged || Math.hypot(right, down) > DRAG_PIXELS) {
        camera.pan(right, down);
        press = { pixel: scene.pointer, dragged: true };
      }
    }
    if (press || game.tool) scene.wake();
  };
  element.onpointerup = (event) => {
    const clicked = press && !press.dragged && game.realm;
    press = null;
    if (clicked && event.button === 0) click(game, camera.toMap(pixelOf(event)), event);
    else if (clicked && game.tool) game.hold(null);
    else if (clicked) game.selection.clear();
  };
  element.onpointerleave = element.onpointercancel = () => {
    scene.pointer = press = null;
    scene.wake();
  };
  element.oncontextmenu = (event) => event.preventDefault();
  element.onwheel = (event) => {
    event.preventDefault();
    turned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    camera.zoomBy(-Math.sign(turned), pixelOf(event));
    turned = 0;
    scene.wake();
  };
}

async function click(game, point, event) {
  const { tool, realm } = game;
  if (!tool) {
    const entity = actorAt(realm, point, performance.now());
    return entity ? game.selection.choose(entity, { move: false }) : game.selection.clear();
  }
  // Put down at once, so that a double click gives one order. A refusal hands it back.
  if (!event.shiftKey && tool.name !== "wall") game.hold(null);
  const taken = await game.order(orderOf(tool, realm, point), event);
  if (!taken && !game.tool && !game.realm.isOver) game.hold(tool);
}

/** @param {import("./game.js").Game} game */
export function listenToKeys(game) {
  const { scene, signal } = game;
  const arrows = new Set();
  const steer = () => {
    scene.drift = [0, 1].map((axis) => [...arrows].reduce((sum, key) => sum + ARROWS[key][axis], 0));
    scene.wake();
  };
  const zoom = (steps) => {
    scene.camera.zoomBy(steps);
    scene.wake();
  };
  const actions = {
    escape: () => game.escape(),
    " ": () => game.togglePause(),
    o: () => game.sheets.toggle("overview"),
    l: () => game.sheets.toggle("registers"),
    m: () => game.sheets.toggle("layers"),
    c: () => game.sheets.toggle("chronicle"),
    h: () => game.realm.castle && game.selection.choose(game.realm.castle),
    "+": () => zoom(1),
    "=": () => zoom(1),
    "-": () => zoom(-1),
  };

  const onKey = (event) => {
    const key = event.key.toLowerCase();
    if (!game.realm || event.ctrlKey || event.metaKey || event.altKey || belongsToPage(event)) return;
    if (event.key in ARROWS) {
      arrows.add(event.key);
      steer();
    } else if (!Object.hasOwn(actions, key)) return;
    else if (!event.repeat) actions[key]();
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", (event) => arrows.delete(event.key) && steer(), { signal });
  const letGo = () => {
    arrows.clear();
    steer();
  };
  addEventListener("blur", letGo, { signal });
  // A clicked button or box gives up the focus, so that Space pauses and does not press it again.
  game.element.addEventListener(
    "click",
    (event) =>
      event.detail &&
      event.target.closest("button, label")?.contains(document.activeElement) &&
      document.activeElement.blur(),
    true,
  );
}

function belongsToPage({ key, target }) {
  if (document.querySelector("dialog[open]")) return true;
  if (target.matches("input[type=search]")) return key !== "Escape";
  return key === " " && target.matches("button, input");
}
