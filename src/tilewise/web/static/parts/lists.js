// The kept word lists, for the pages that take one.

import { ask } from "../state/replies.js";
import { link } from "../state/route.js";
import { html } from "../vendor/lit.js";
import { Alphabet, ENGLISH } from "./alphabet.js";
import { choice, linkButton } from "./controls.js";
import { shown, warning } from "./messages.js";

export const FIXED_LEXICONS = { classic: "Classic", original: "Original" };
export const LEXICONS = { nyt: "The NYT's game", ...FIXED_LEXICONS };

export const STRATEGIES = {
  best: "Best",
  entropy: "Most information",
  expected: "Fewest words left",
  minimax: "Best worst case",
  groups: "Most groups",
  trained: "Trained",
  naive: "Naive",
};

/** The name of the kept list that `words` stands for, if it does. @param {string | undefined} words */
export const keptName = (words) =>
  words && !Object.hasOwn(LEXICONS, words.toLowerCase()) ? words : undefined;

/** @type {WeakMap<object, Alphabet>} */
const alphabets = new WeakMap();

/** The view, once the list's alphabet is at hand. @param {string} page @param {Params} params @param {(alphabet: Alphabet) => View} view */
export function withAlphabet(page, params, view) {
  const name = keptName(params.words);
  if (!name) return view(ENGLISH);
  const reply = ask("word_list", { name });
  if (reply.error && !reply.error.mayPass) {
    const usual = linkButton("Use the usual words", link(page, { ...params, words: undefined }));
    return warning(html`<p>There is no word list called “${params.words}” here.</p>${usual}`);
  }
  return shown(reply, "Opening the word list…", (list) => {
    const alphabet = alphabets.get(list) ?? new Alphabet(list.lists[0], list.letters, list.tiles);
    alphabets.set(list, alphabet);
    return view(alphabet);
  });
}

/**
 * The `shipped` options work at once. The kept lists join them when they arrive, if they do.
 * @param {Record<string, string>} shipped @param {Alphabet} alphabet @param {string} value @param {(words: string) => void} change
 */
export function wordsChoice(shipped, alphabet, value, change) {
  const kept = ask("lists").value?.lists.map(({ name }) => name) ?? (alphabet.name ? [alphabet.name] : []);
  const options = Object.entries(shipped).concat(kept.map((name) => [name, name]));
  return html`${choice("Words", options, alphabet.name ?? value, change)}
    <p class="note wide">${alphabet.caveat} <a href="#/lists">Add or remove word lists</a></p>`;
}
