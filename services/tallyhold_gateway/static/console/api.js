/** Calls the gateway. Paths are relative, so that the console works under a proxy's prefix. */

export const SESSION = "/console/session";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/** @typedef {{query?: Query, body?: object, key?: string, player?: string, signal?: AbortSignal}} Options */

/** A refusal, or with the status 0 a request that got no answer. */
export class Problem extends Error {
  /** @param {number} status @param {{detail: string, code?: string, problems?: string[]}} fields */
  constructor(status, fields) {
    super(fields.detail);
    this.status = status;
    this.code = fields.code;
    this.figures = fields;
    this.problems = fields.problems ?? [];
  }

  /** Whether the request may have acted after all. */
  get isUnknown() {
    return this.status === 0 || this.status >= 500;
  }
}

let onSignedOut = () => {};
/** @type {Map<string, Promise<any>>} */
const reading = new Map();

/** @param {() => void} listener */
export function whenSignedOut(listener) {
  onSignedOut = listener;
}

/** What is empty is left out. @param {Query} query */
export function queryString(query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** Panels that ask the same at the same time share one request. @param {string} path @param {Query} [query] */
export function get(path, query, player) {
  const id = `${path}${queryString(query)} ${player}`;
  if (!reading.has(id)) {
    const answer = call("GET", path, { query, player });
    reading.set(
      id,
      answer.finally(() => reading.delete(id)),
    );
  }
  return reading.get(id);
}

/** Gives null for what does not exist. */
export function find(path, query, player) {
  return get(path, query, player).catch((problem) =>
    problem.status === 404 ? null : Promise.reject(problem),
  );
}

/** The items of a list, as far as 10,000, or the page whose last item is far enough. */
export async function getAll(path, query, isFarEnough = () => false) {
  const items = [];
  let cursor;
  do {
    const page = await get(path, { ...query, limit: 500, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && items.length < 10_000 && !isFarEnough(items.at(-1)));
  return items;
}

/** @param {string} method @param {string} path @param {Options} [options] */
export async function call(method, path, options) {
  return (await open(method, path, options)).json().catch(noAnswer);
}

/** The response, with its body unread. @param {string} method @param {string} path @param {Options} [options] */
export async function open(method, path, { query, body, key, player, signal } = {}) {
  const headers = {
    "Tallyhold-Console": "1",
    ...(body && { "Content-Type": "application/json" }),
    ...(key && { "Idempotency-Key": key }),
    ...(player && { "Tallyhold-Player": player }),
  };
  const request = { method, headers, body: body && JSON.stringify(body), signal, cache: "no-store" };
  const send = () => fetch(`..${path}${queryString(query)}`, request);
  // A browser drops what is under way when its network changes. Every write has a key, so all can be repeated.
  const response = await send().catch(send).catch(noAnswer);
  if (response.ok) return response;
  if (response.status === 401) onSignedOut();
  // A proxy's own error is no JSON.
  const fields = await response.json().catch(() => ({}));
  throw new Problem(response.status, { detail: `The server answered ${response.status}.`, ...fields });
}

function noAnswer() {
  throw new Problem(0, { detail: "The server cannot be reached." });
}
