/** The market, with a tab for each system that trades. */

import { panelsFor, systemsAt } from "../extensions.js";
import { chosen, tabs } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function marketPage(visit) {
  const traders = systemsAt("market");
  const views = Object.fromEntries(traders.map(({ name, title }) => [name, title]));
  const shown = traders.filter(({ name }) => name === chosen("view", Object.keys(views)));
  return {
    title: "Market",
    tools: traders.length > 1 && tabs("view", views),
    panels: panelsFor("market", visit, shown),
  };
}
