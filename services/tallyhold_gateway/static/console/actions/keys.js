/** Making, confirming and revoking keys. */

import { call } from "../api.js";
import { act, showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choiceField, noteField, textField } from "../ui/fields.js";
import { button } from "../ui/widgets.js";

const ROLES = {
  server: "Server: for a game's server or bot",
  operator: "Operator: everything, and this console",
};

export function makeKey() {
  act({
    title: "Make a key",
    about: "Give each server and each person their own, so that one can be revoked alone.",
    fields: [
      textField("name", { required: true, maxlength: 200 }),
      choiceField("role", ROLES),
      noteField(false),
    ],
    submit: "Make key",
    send: (body, key) => call("POST", "/v1/keys", { body, key }),
    done: (key) => {
      showSecret(key);
      return `Made the key ${key.name}.`;
    },
  });
}

function showSecret(key) {
  const dialog = showDialog("Copy the key now", [
    h("p.muted", "Only its hash is stored, so it cannot be shown again."),
    textField("secret", { label: key.name, value: key.secret, readonly: true, class: "code" }),
    h(
      "footer",
      button("Done", () => dialog.close(), "primary"),
    ),
  ]);
  dialog.querySelector("input").select();
}

/** @param {{id: string, name: string}} key */
export function confirmKey({ id, name }) {
  act({
    title: `Confirm ${name}`,
    about: "It came back with a backup. Confirm it only if it was not revoked after that backup was taken.",
    fields: noteField(false),
    submit: "Confirm",
    send: (body, key) => call("POST", `/v1/keys/${id}/confirmation`, { body, key }),
    done: () => `${name} is in force again.`,
  });
}

/** @param {{id: string, name: string}} key */
export function revokeKey({ id, name }) {
  act({
    title: `Revoke ${name}`,
    about: "Every gateway refuses it at once, and its console sessions end. This cannot be undone.",
    fields: noteField(),
    submit: "Revoke",
    danger: true,
    send: (body, key) => call("DELETE", `/v1/keys/${id}`, { body, key }),
    done: () => `${name} is revoked.`,
  });
}
