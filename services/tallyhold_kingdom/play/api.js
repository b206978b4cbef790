/**
 * A client of Tallyhold's HTTP API that a web game can copy: it needs no other file.
 *
 *     const api = new Api({ root: "https://example.org/", signIn: guest(secret) });
 *     const wallet = await api.get("v1/me/wallet");
 *     for await (const event of api.follow("v1/me/inbox/stream", { signal })) show(event.data);
 */

const TRIES = 8;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;
const ANSWER_WITHIN_MS = 20_000;
// The gateway sends a keep-alive every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

/** A refusal, or with a `status` of 0, no answer at all. `message` can be shown to a player. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail: string}} fields */
  constructor(fields) {
    super(fields.detail);
    this.status = fields.status;
    this.code = fields.code;
    this.fields = fields;
  }

  /** Whether the same request may fare better later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** 128 random bits. `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Signs in as the guest whom `deviceSecret` stands for.
 * @param {string} deviceSecret
 * @returns {(api: Api) => Promise<string>}
 */
export function guest(deviceSecret) {
  return async (api) => {
    const body = { device_secret: deviceSecret };
    return (await api.post("v1/tokens/guest", body, { signedIn: false })).token;
  };
}

export class Api {
  #root;
  #signIn;
  /** @type {Promise<string> | null} */
  #token = null;

  /**
   * @param {object} options
   * @param {string | URL} options.root The gateway's address, ending in a slash.
   * @param {(api: Api) => Promise<string>} options.signIn Gives a token: at first, and when one is refused.
   */
  constructor({ root, signIn }) {
    this.#root = root;
    this.#signIn = signIn;
  }

  /** @param {string} path @param {{signal?: AbortSignal}} [options] */
  get(path, options = {}) {
    return this.#request(path, { method: "GET" }, options);
  }

  /**
   * Every try carries the same key, so the write acts once however many answers are lost.
   * @param {string} path @param {object} body
   * @param {{key?: string, signal?: AbortSignal, signedIn?: boolean}} [options]
   */
  post(path, body, { key = randomKey(), ...options } = {}) {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    return this.#request(path, { method: "POST", headers, body: JSON.stringify(body) }, options);
  }

  /**
   * A stream's events, once each and in order, across lost connections and expired tokens. Besides the
   * server's own types there are `connected` and `disconnected`. It ends when `signal` aborts, and throws
   * a `Problem` that waiting cannot mend.
   * @param {string} path @param {{after?: string, signal: AbortSignal}} options
   * @returns {AsyncGenerator<{type: string, data?: any}>}
   */
  async *follow(path, { after, signal }) {
    for (let failures = 0; !signal.aborted; failures++) {
      const limit = new TimeLimit(SILENCE_MS, signal);
      try {
        const headers = after ? { "Last-Event-ID": after } : {};
        const response = await this.#send(path, { headers, signal: limit.signal }, true);
        yield { type: "connected" };
        for await (const frame of frames(response.body, () => limit.renew())) {
          failures = 0;
          after = frame.id ?? after;
          if (frame.data) yield { type: frame.event, data: JSON.parse(frame.data) };
        }
      } catch (error) {
        if (error instanceof Problem && !error.passing) throw error;
      } finally {
        limit.end();
      }
      if (signal.aborted) return;
      yield { type: "disconnected" };
      await pause(backoff(failures));
    }
  }

  async #request(path, request, { signal, signedIn = true }) {
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      const limit = new TimeLimit(ANSWER_WITHIN_MS, signal);
      let problem;
      try {
        const response = await this.#send(path, { ...request, signal: limit.signal }, signedIn);
        return await (isJson(response) ? response.json() : response.text());
      } catch (error) {
        problem = error instanceof Problem ? error : unanswered();
      } finally {
        limit.end();
      }
      if (!problem.passing || failures + 1 === TRIES) throw problem;
      await pause(Math.max(backoff(failures), 1000 * (problem.fields.retry_after || 0)));
    }
  }

  async #send(path, request, signedIn) {
    const url = new URL(path, this.#root);
    if (!signedIn) return accepted(await fetch(url, request));
    for (let renewed = false; ; renewed = true) {
      const token = this.#currentToken();
      const headers = { ...request.headers, Authorization: `Bearer ${await token}` };
      const response = await fetch(url, { ...request, headers, cache: "no-store" });
      if (response.status !== 401 || renewed) return accepted(response);
      // Requests that are refused together share one new token.
      if (this.#token === token) this.#token = null;
    }
  }

  #currentToken() {
    this.#token ??= this.#signIn(this).catch((error) => {
      this.#token = null;
      throw error;
    });
    return this.#token;
  }
}

/** Aborts its `signal` when the time is up, when `outer` aborts, or at `end`. */
class TimeLimit {
  #controller = new AbortController();
  #timer;
  #ms;
  signal = this.#controller.signal;

  constructor(ms, outer) {
    this.#ms = ms;
    outer?.addEventListener("abort", () => this.end(), { signal: this.signal });
    this.renew();
  }

  renew() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.end(), this.#ms);
  }

  end() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}

/** The whole frames of a stream of server-sent events. One that is cut short does not count. */
async function* frames(body, onBytes) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    onBytes();
    const blocks = (rest + decoder.decode(read.value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const fields = block.split("\n").map((line) => /^(\w+): (.*)$/s.exec(line));
      yield Object.fromEntries(fields.filter(Boolean).map(([, name, value]) => [name, value]));
    }
  }
}

async function accepted(response) {
  if (response.ok) return response;
  // A proxy's error page is not a problem document.
  const fields = isJson(response) ? await response.json() : {};
  throw new Problem({
    code: "failed",
    detail: `The server answered ${response.status}.`,
    ...fields,
    status: response.status,
    retry_after: Number(response.headers.get("Retry-After")),
  });
}

function isJson(response) {
  return /\bjson\b/.test(response.headers.get("Content-Type") ?? "");
}

function unanswered() {
  return new Problem({ status: 0, code: "unanswered", detail: "The server does not answer." });
}

/** With jitter, so that players who lost the server together do not all come back together. */
function backoff(failures) {
  return Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
