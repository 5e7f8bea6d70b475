// Handing a text to another app.

import { act, action, here } from "../state/actions.js";
import { html, nothing } from "../vendor/lit.js";
import { button } from "./controls.js";

/** A page that a phone loads over plain HTTP has only the old command. @param {string} text */
async function copy(text) {
  if (navigator.clipboard)
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  const [box, focused] = [document.createElement("textarea"), document.activeElement];
  Object.assign(box, { value: text, readOnly: true, className: "unseen" });
  (focused?.closest("dialog, main") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/** If the text can't be copied, it is shown. @param {string} label @param {string} text */
export function copyButton(label, text, kind = "") {
  const key = here(`copy ${text}`);
  const { outcome } = action(key);
  const box = html`<textarea readonly rows="4" aria-label="Text to copy" .value=${text}></textarea>`;
  const onClick = () => act(key, async () => ((await copy(text)) ? "copied" : "shown"));
  return html`${button(outcome === "copied" ? "Copied ✓" : label, onClick, kind)}${outcome === "shown" ? box : nothing}`;
}

export const isHighContrast = () => document.documentElement.classList.contains("contrast");

/** A text's squares in the player's palette. @param {string} text */
export const inPalette = (text) =>
  isHighContrast() ? text.replaceAll("🟩", "🟧").replaceAll("🟨", "🟦") : text;
