/** Having the world follow a machine's clock that has jumped. */

import { call } from "../api.js";
import { act } from "../ui/dialog.js";
import { noteField } from "../ui/fields.js";
import { exactTime } from "../ui/format.js";

export const SLOWLY = "Game time cannot go back, so it runs a tenth slower until they meet.";

/** @param {{machine_time: string, ahead_seconds: number}} clock */
export function confirmClock({ machine_time, ahead_seconds }) {
  const effect =
    ahead_seconds > 0
      ? "Game time leaps to it, and all that is due by then ends. This cannot be undone."
      : SLOWLY;
  act({
    title: "Confirm the machine's clock",
    about: `Do this only if it is really ${exactTime(machine_time)}. ${effect}`,
    fields: noteField(false),
    submit: "Confirm",
    danger: ahead_seconds > 0,
    send: ({ note }, key) => call("POST", "/v1/clock/confirmations", { body: { machine_time, note }, key }),
    done: (clock) => `Game time is ${exactTime(clock.now)}.`,
  });
}
