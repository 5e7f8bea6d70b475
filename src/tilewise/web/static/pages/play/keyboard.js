// The keyboard on the screen, and the physical one.

import { icon } from "../../parts/icons.js";
import { looksOf } from "../../parts/tiles.js";
import { html } from "../../vendor/lit.js";

/** @import { Table } from "./table.js" */

const focusPage = () => document.querySelector("main")?.focus({ preventScroll: true });

/** A clicked key must not take the focus, or Enter would press it again. @param {Event} event */
export function leaveFocus(event) {
  event.preventDefault();
  focusPage();
}

/** @param {Table} table @param {Record<string, string>} colours By letter. */
export function keyboard(table, colours) {
  /** @param {string} name @param {View} face @param {{kind: string, label: string}} looks */
  const key = (name, face, { kind, label }) =>
    html`<button type="button" class="tile key ${kind}" aria-label=${label} @click=${() => table.press(name)}>${face}</button>`;
  const letter = (/** @type {string} */ name) => {
    const face = table.alphabet.upper(name);
    return key(name, face, looksOf(face, colours[name]));
  };
  const lines = table.alphabet.keyboard.map((letters) => [...letters].map(letter));
  lines.at(-1)?.unshift(key("enter", "Enter", { kind: "typed wide", label: "Enter" }));
  lines.at(-1)?.push(key("backspace", icon("erase"), { kind: "typed wide", label: "Backspace" }));
  return html`<div class="keyboard" role="group" aria-label="Keyboard" @mousedown=${leaveFocus}>${lines.map((line) => html`<div>${line}</div>`)}</div>`;
}

/** AltGr, and Option on a Mac, type letters such as the Polish ą. @param {KeyboardEvent} event */
function isShortcut(event) {
  if (event.getModifierState("AltGraph")) return false;
  return event.metaKey || (event.altKey ? /^[ -~]+$/.test(event.key) : event.ctrlKey);
}

/** @param {Table} table @param {KeyboardEvent} event */
export function onKey(table, event) {
  const { key, target } = event;
  const takers =
    key === "Enter"
      ? "dialog *, [type=date], textarea, a, button, select"
      : "dialog *, [type=date], textarea";
  if ((target instanceof Element && target.matches(takers)) || isShortcut(event)) return;
  const keys = /^(enter|backspace)$/i.test(key) ? [key.toLowerCase()] : table.alphabet.lettersOfKey(key);
  if (!keys.length) return;
  event.preventDefault();
  focusPage(); // so that Enter submits the word
  if (key === "Enter" && event.repeat) return;
  for (const each of keys) table.press(each);
}
