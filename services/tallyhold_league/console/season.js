/** Starting the war, and correcting a season. */

import { act, call, count, noteField } from "tallyhold/console";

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

/** @param {number} number */
export function correctSeason(number) {
  act({
    title: `Correct season ${number}`,
    about:
      "Its dates, rewards and battlefields take the present rules, in place of those it was drawn with. " +
      "A battle that has already run for longer than they allow ends at once.",
    fields: noteField(),
    submit: "Correct",
    danger: true,
    send: (body, key) => call("POST", `/v1/league/seasons/${number}/corrections`, { body, key }),
    done: () => `Season ${number} has taken the present rules.`,
  });
}
