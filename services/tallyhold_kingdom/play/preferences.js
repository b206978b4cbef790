/** What the browser remembers. Where storage is denied, it lasts as long as the page. */

const PREFIX = "tallyhold.play.";

const DEFAULTS = {
  drawing: "detailed",
  effects: 80,
  music: 60,
  quietNews: false,
  layers: [],
  topic: "",
  difficulty: "normal",
  guided: false,
  deviceSecret: "",
  token: "",
};

/** Each value has a key of its own, so two tabs never undo each other's. It fires `change`. */
export class Preferences extends EventTarget {
  #values = new Map();

  /** @param {keyof typeof DEFAULTS} name */
  get(name) {
    if (!this.#values.has(name)) this.#values.set(name, stored(name));
    return this.#values.get(name);
  }

  /** @param {keyof typeof DEFAULTS} name @returns {boolean} Whether it will outlast the page. */
  set(name, value) {
    this.#values.set(name, value);
    this.dispatchEvent(new Event("change"));
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

function stored(name) {
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + name));
    return value?.constructor === DEFAULTS[name].constructor ? value : DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}
