/** The console's state is its address: `#/page/id?query`. So any view can be bookmarked, or sent to someone. */

import { queryString } from "./api.js";

/** A space, + : = @ or |. Any other escape stays as it is, and so names no page. */
const ESCAPED_IN_AN_ID = /%(20|2B|3A|3D|40|7C)/gi;

/** @param {string} path @param {import("./api.js").Query} [query] */
export function to(path, query) {
  return `#/${path}${queryString(query)}`;
}

/** @returns {{path: string, query: Record<string, string>}} */
export function here() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return {
    path: path.replace(ESCAPED_IN_AN_ID, decodeURIComponent) || "economy",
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
