// How the words of a list become tiles, and how keys become its letters. The tables are the engine's.

import { html } from "../vendor/lit.js";

const LATIN = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

// The usual Korean keyboard. Outside a text field, a browser may report only its Latin letters.
const KOREAN = [..."ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ"];
const KOREAN_KEYS = new Map([...`${LATIN.join("")}QWERTOP`].map((key, i) => [key, KOREAN[i]]));

// It has no keys for these letters, so each is typed as its two parts.
const KOREAN_PAIRS =
  "ㅘㅗㅏ ㅙㅗㅐ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅔ ㅟㅜㅣ ㅢㅡㅣ ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ".split(
    " ",
  );

export class Alphabet {
  #letters;
  #tiles;
  #pairs;

  /**
   * @param {Partial<Api.WordList> & {length: number, keyboard: string[]}} list Only a kept one has a `name`.
   * @param {Record<string, string>} letters @param {Record<string, string>} tiles
   */
  constructor({ name, length, keyboard, right_to_left, caveat }, letters, tiles) {
    this.name = name;
    this.length = length;
    this.keyboard = keyboard;
    this.caveat = caveat;
    this.dir = right_to_left ? "rtl" : "ltr";
    this.#letters = new Map(Object.entries(letters));
    this.#tiles = new Map(Object.entries(tiles));
    this.#pairs = KOREAN_PAIRS.filter(([joined]) => keyboard.join("").includes(joined));
    for (const letter of this.#pairs.join("")) this.#letters.set(letter, letter); // a short list may lack a part
  }

  /** The letters that the game compares, one for each tile. @param {string} word */
  letters(word) {
    return [...word].flatMap((character) => [...(this.#letters.get(character) ?? character)]);
  }

  /** What each tile shows. @param {string} word */
  tiles(word) {
    return [...word].flatMap((character) => [...(this.#tiles.get(character) ?? character)]);
  }

  /** In the list's own capitals. A character of several tiles, such as œ, stays whole. @param {string} word */
  upper(word) {
    const capitals = [...word].map((character) => {
      const forms = [this.tiles(character).join(""), character.toUpperCase()];
      return forms.find((form) => [...form].length === 1) ?? character;
    });
    return capitals.join("");
  }

  /** The word for a sentence or a table. It keeps its direction, whatever stands beside it. @param {string} word */
  word(word) {
    return html`<bdi class="word" dir=${this.dir}>${this.upper(word)}</bdi>`;
  }

  /** @param {string} word */
  fits(word) {
    const isKnown = [...word].every((character) => this.#letters.has(character));
    return isKnown && this.letters(word).length === this.length;
  }

  /** Words or clues that commas join. If the comma is a letter, it ends only a whole word. @param {string} text */
  split(text) {
    /** @type {string[]} */
    const items = [];
    for (const piece of text.normalize().split(",")) {
      const last = items.at(-1);
      const isInWord =
        this.#letters.has(",") && last !== undefined && this.letters(last).length < this.length;
      items.push(isInWord ? `${items.pop()},${piece}` : piece);
    }
    return items.filter(Boolean);
  }

  /** The letters that a physical key types. There are none if the list has no use for it. @param {string} key */
  lettersOfKey(key) {
    const forms = [key, KOREAN_KEYS.get(key) ?? KOREAN_KEYS.get(key.toLowerCase()) ?? ""];
    return this.letters(forms.find((form) => this.#letters.has(form)) ?? "");
  }

  /** The letters of a row after one more is typed. @param {string[]} letters @param {string} letter */
  typed(letters, letter) {
    const [before, last] = [letters.slice(0, -1), letters.at(-1) ?? ""];
    const [joined] = this.#pairs.find((pair) => pair.slice(1) === last + letter) ?? [];
    if (joined) return [...before, joined];
    // A vowel takes the second of two joined consonants to begin its own syllable.
    const parted =
      /[ㅏ-ㅣ]/.test(letter) && /[ㄱ-ㅎ]/.test(last) && this.#pairs.find((pair) => pair[0] === last);
    return [...(parted ? [...before, ...parted.slice(1)] : letters), letter].slice(0, this.length);
  }
}

/** @param {(letter: string) => string} convert */
function latinTable(convert) {
  const letters = LATIN.join("");
  return Object.fromEntries(
    [...letters, ...letters.toUpperCase()].map((letter) => [letter, convert(letter)]),
  );
}

/** The alphabet of the shipped lexicons, which needs no request. */
export const ENGLISH = new Alphabet(
  { length: 5, keyboard: LATIN },
  latinTable((letter) => letter.toLowerCase()),
  latinTable((letter) => letter.toUpperCase()),
);
