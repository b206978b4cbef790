/** Follows a stream of events, only to learn that something has changed. */

import { open } from "./api.js";

const CALM_MS = 1000;
const RETRY_MS = 5000;

/**
 * Calls `changed` on connecting and after events, at most once a second. A hidden tab holds no stream.
 * @param {string} path @param {() => Promise<void>} changed @param {AbortSignal} left
 */
export function follow(path, changed, left) {
  let listening = new AbortController();
  const restart = () => {
    listening.abort();
    listening = new AbortController();
    if (!document.hidden) listen(path, changed, AbortSignal.any([left, listening.signal]));
  };
  document.addEventListener("visibilitychange", restart, { signal: left });
  restart();
}

async function listen(path, changed, signal) {
  while (!signal.aborted) {
    try {
      const reader = (await open("GET", path, { signal })).body.getReader();
      do {
        await changed();
        await pause(CALM_MS);
      } while (!(await reader.read()).done);
    } catch (problem) {
      if (problem.status === 404) return;
    }
    await pause(RETRY_MS);
  }
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
