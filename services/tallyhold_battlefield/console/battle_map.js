/** A battlefield as a map: each province is the ground that is nearer its middle than any other's. */

import { svg, to } from "tallyhold/console";

const SCALE = 100;
const COAST = 0.62;

/** @param {any} field @param {(guild: string) => number} colorOf @param {(guild: string) => string} nameOf */
export function battleMap(field, colorOf, nameOf) {
  const middles = field.provinces.map(({ coordinates: [x, y] }) => [SCALE * x, -SCALE * y]);
  const radius = Math.max(...middles.map((middle) => Math.hypot(...middle))) + SCALE * COAST;
  const provinces = field.provinces.map((province, index) => {
    const href = to("ledger", { reference: `${field.id}/${province.id}` });
    const look = province.owner ? `owned.color-${colorOf(province.owner)}` : "free";
    return svg(
      `a.province.${look}`,
      { href, tabindex: -1 },
      svg("title", describe(province, nameOf)),
      svg("polygon", { points: groundOf(middles[index], middles, radius).join(" ") }),
      svg("g", { transform: `translate(${middles[index]})` }, markings(province, colorOf)),
    );
  });
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  return svg("svg.battle-map", { viewBox, role: "group", "aria-label": "The provinces" }, provinces);
}

function markings(province, colorOf) {
  if (province.headquarters) {
    return [svg("path.flag", { d: "M-9 4v-36h26l-7 9 7 9h-22v18z" }), svg("text", { y: 27 }, province.id)];
  }
  const siege = province.leader && [
    svg("rect.track", { x: -26, y: 25, width: 52, height: 9, rx: 4 }),
    svg(`rect.siege.color-${colorOf(province.leader)}`, {
      x: -26,
      y: 25,
      width: 8 + 0.44 * province.progress_percent,
      height: 9,
      rx: 4,
    }),
  ];
  return [
    province.locked_until && svg("path.lock", { d: "M-6 -31h12v8h-12zM-3.5 -31v-3a3.5 3.5 0 0 1 7 0v3" }),
    svg("text", { y: -3 }, province.id),
    svg("text.points", { y: 17 }, province.points_per_hour),
    siege,
  ];
}

function describe(province, nameOf) {
  const advances = Object.entries(province.advances);
  return [
    `${province.id}: ${province.owner ? nameOf(province.owner) : "no owner"}`,
    `${province.points_per_hour} points an hour`,
    ...province.buildings.map((each) => each.building),
    ...advances.map(([guild, made]) => `${nameOf(guild)}: ${made} of ${province.advances_needed} advances`),
  ].join("\n");
}

function groundOf(middle, middles, radius) {
  const angles = Array.from({ length: 96 }, (_, step) => (step * Math.PI) / 48);
  const island = angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
  return middles.reduce(
    (ground, other) => (other === middle ? ground : nearerPart(ground, middle, other)),
    island,
  );
}

/** The part of a convex polygon that is nearer to `own` than to `other`. */
function nearerPart(corners, own, other) {
  const lead = ([x, y]) => (x - other[0]) ** 2 + (y - other[1]) ** 2 - (x - own[0]) ** 2 - (y - own[1]) ** 2;
  return corners.flatMap((from, index) => {
    const next = corners[(index + 1) % corners.length];
    const kept = lead(from) >= 0 ? [from] : [];
    if (lead(from) >= 0 === lead(next) >= 0) return kept;
    const share = lead(from) / (lead(from) - lead(next));
    return [...kept, from.map((start, axis) => start + share * (next[axis] - start))];
  });
}
