/** Trades an operator key for a session. The key is kept nowhere. */

import { call, SESSION } from "./api.js";
import { h } from "./ui/dom.js";

/** @param {(session: {actor: string}) => void} enter @param {string} [notice] */
export function showSignIn(enter, notice) {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const error = h("div.error", { role: "alert" }, notice);
  const onsubmit = (event) => {
    event.preventDefault();
    error.replaceChildren();
    call("POST", SESSION, { body: { key: key.value.trim() } }).then(enter, (problem) => {
      error.replaceChildren(problem.message);
      key.select();
    });
  };
  const form = h(
    "form",
    { onsubmit },
    h("img", { src: "icon.svg", alt: "", width: 44, height: 44 }),
    h("h1", "Sign in to Tallyhold"),
    h("label.field", h("span", "Operator key"), key),
    error,
    h("button.primary", "Sign in"),
    h(
      "p.muted",
      "The first key is ",
      h("code", "TALLYHOLD_OPERATOR_KEY"),
      ". If you did not set it, ",
      h("code", "tallyhold up"),
      " made one and said where it is kept.",
    ),
  );
  document.title = "Sign in · Tallyhold";
  document.body.replaceChildren(h("main.sign-in", form));
  key.focus();
}
