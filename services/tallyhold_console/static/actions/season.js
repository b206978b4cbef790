/** Starting the war. */

import { call } from "../api.js";
import { act } from "../ui/dialog.js";
import { noteField } from "../ui/fields.js";
import { count } from "../ui/format.js";

export function startFirstSeason() {
  act({
    title: "Start the first season",
    about: "The enlisted guilds are drawn onto battlefields now. Later seasons follow by themselves.",
    fields: noteField(false),
    submit: "Start",
    send: (body, key) => call("POST", "/v1/league/seasons", { body, key }),
    done: (season) => `The first season has begun, on ${count(season.battlefields.length, "battlefield")}.`,
  });
}
