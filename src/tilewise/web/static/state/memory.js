// What the browser keeps for the pages, over a reload or for good.

import { redraw } from "./screen.js";

class Memory {
  #area;
  /** What the browser refused to store. It lasts as long as the page. @type {Map<string, string>} */
  #unstored = new Map();

  /** @param {() => Storage} area Even naming it throws if the browser forbids storage. */
  constructor(area) {
    this.#area = area;
  }

  /** @template T @param {string} name @param {T} usual @returns {T} */
  get(name, usual) {
    try {
      return JSON.parse(this.#unstored.get(name) ?? this.#area().getItem(name) ?? "null") ?? usual;
    } catch {
      return usual;
    }
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.note(name, value);
    redraw();
  }

  /** As `set`, for a value that nothing on the screen depends on. @param {string} name @param {unknown} value */
  note(name, value) {
    const text = JSON.stringify(value ?? null);
    try {
      this.#area().setItem(name, text);
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, text);
    }
  }
}

/** Preferences, and where the player was. */
export const device = new Memory(() => localStorage);

/** Half-typed text, open folds and revealed answers, which belong to one tab. */
export const tab = new Memory(() => sessionStorage);
