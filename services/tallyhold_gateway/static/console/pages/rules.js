/** The versions of the rules, and the files that hold now. */

import {
  bringBack,
  downloadRules,
  editRules,
  MAX_SHOWN_CHARS,
  presentRules,
  uploadRules,
} from "../actions/rules.js";
import { get } from "../api.js";
import { h } from "../ui/dom.js";
import { actorLink, versionLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { pagedTable, table } from "../ui/table.js";
import { badge, button, muted, when } from "../ui/widgets.js";

export function rulesPage() {
  return {
    title: "Rules",
    about: "A change holds at once, with no restart, and never rewrites what came before.",
    tools: button("Upload", uploadRules, "primary"),
    panels: [
      versionsPanel(),
      panel({ title: "Files in force", span: 4 }, () => presentRules({ max_chars: MAX_SHOWN_CHARS }), files),
    ],
  };
}

function versionsPanel() {
  const load = (cursor) => get("/v1/rules", { limit: 15, cursor });
  return panel({ title: "Versions", span: 8 }, load, (page) => {
    const holds = (version) => version === page.items[0];
    const note = ({ note, restores }) =>
      note ?? (restores ? muted("Brought back ", versionLink(restores)) : muted("–"));
    const columns = {
      Version: (version) => versionLink(version.number),
      "~Since": (version) => when(version.since),
      "~Author": (version) => actorLink(version.author),
      Note: (version) => h("span.text", note(version)),
      "!Actions": (version) =>
        holds(version)
          ? badge("in force", "good")
          : button("Bring back", () => bringBack(version.number), "small"),
    };
    return pagedTable(page, columns, load);
  });
}

function files(version) {
  return table(Object.keys(version.files).sort(), {
    File: (name) => h("code", name),
    "!Actions": (name) =>
      version.lengths[name] > MAX_SHOWN_CHARS
        ? button("Download", () => downloadRules(version.number, name), "small")
        : button("Edit", () => editRules(version, name), "small"),
  });
}
