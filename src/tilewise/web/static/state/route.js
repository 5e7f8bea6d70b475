// The address, after the #. It holds all that Back should restore.

import { today } from "./day.js";
import { device } from "./memory.js";
import { redraw } from "./screen.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Given */

/** What outlasts a day. A new day begins with a new game. */
const SETTINGS = ["words", "hard", "strategy", "boards", "safe", "any_word", "show"];

export function route() {
  const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, params: /** @type {Params} */ (Object.fromEntries(new URLSearchParams(query))) };
}

/** Empty values are left out. @param {string} page @param {Given} params */
export function link(page, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([key, value]) => [key, value === true ? "1" : `${value}`]));
  const readable = query.toString().replace(/%2C|%3D|%2F/g, decodeURIComponent);
  return `#/${page}${readable && "?"}${readable}`;
}

/** Take a step that Back undoes. @param {string} page @param {Given} params */
export function go(page, params = {}) {
  if (link(page, params) !== location.hash) history.pushState(null, "", link(page, params));
  redraw();
}

/** Change the address without a step. @param {string} page @param {Given} params */
export function amend(page, params = {}) {
  history.replaceState(null, "", link(page, params));
  redraw();
}

/** @param {string | undefined} value */
export const isOn = (value) => !/^(|0|false|no|off)$/i.test(value ?? "");

/** @param {Params} params @returns {Params} */
export const settingsOf = (params) => Object.fromEntries(SETTINGS.map((key) => [key, params[key]]));

/** @param {string} page @param {Params} params */
export function notePlace(page, params) {
  device.note(`place ${page}`, { params, day: today() });
  device.note("page", page);
}

/** Where the player left a page. From an earlier day only the settings remain. @param {string} page */
export function lastPlace(page) {
  const { params, day } = device.get(`place ${page}`, { params: /** @type {Params} */ ({}), day: -1 });
  return day === today() ? params : settingsOf(params);
}
