/** The console's state is its address: `#/page/id?query`. So any view can be bookmarked, or sent to someone. */

import { queryString } from "./api.js";

/** @param {string} path @param {import("./api.js").Query} [query] */
export function to(path, query) {
  return `#/${path}${queryString(query)}`;
}

/** @returns {{path: string, query: Record<string, string>}} */
export function here() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return {
    path: path.replace(/%7C/gi, "|") || "economy",
    query: Object.fromEntries(new URLSearchParams(query.join("?"))),
  };
}

/** This page, with some of its query changed. @param {import("./api.js").Query} changes */
export function changed(changes) {
  const { path, query } = here();
  return to(path, { ...query, ...changes });
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}
