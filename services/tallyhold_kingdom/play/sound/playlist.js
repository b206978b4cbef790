/** Deals pieces in a random order: any can open, and all play before one repeats (PLAY-6). */
export class Playlist {
  #titles;
  #left = [];
  #last = null;

  /** @param {string[]} titles */
  constructor(titles) {
    this.#titles = titles;
  }

  next() {
    if (!this.#left.length) this.#left = [...this.#titles];
    // A new round does not open with the piece that closed the one before.
    const choices = this.#left.length > 1 ? this.#left.filter((title) => title !== this.#last) : this.#left;
    this.#last = choices[Math.floor(Math.random() * choices.length)];
    this.#left = this.#left.filter((title) => title !== this.#last);
    return this.#last;
  }
}
