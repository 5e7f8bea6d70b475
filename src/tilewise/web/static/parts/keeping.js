// Keeping the player's data safe: the export, and an iPhone's home screen.

import { abilities, call, Failure } from "../engine/engine.js";
import { act } from "../state/actions.js";
import { dateName, isoDate, today } from "../state/day.js";
import { looseGrids } from "../state/grids.js";
import { device } from "../state/memory.js";
import { ask } from "../state/replies.js";
import { html, nothing } from "../vendor/lit.js";
import { button, iconButton, linkButton } from "./controls.js";
import { note } from "./messages.js";

/** Safari clears a site after seven days without a visit, so a dismissed offer returns before that. */
const QUIET_DAYS = 5;

/** Only Apple's browsers have this. It is true in an app on the home screen. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);
const isApples = standalone !== undefined || /iPhone|iPad/.test(navigator.userAgent);

/** A server keeps the games itself. */
const isAtRisk = () => !abilities.isShared && isApples && !standalone;
const isInstalled = () => !abilities.isShared && Boolean(standalone);

/** The file is made first, since iOS shares one only in direct answer to a tap. */
export function exportData() {
  act("data", async (signal) => {
    const data = { ...(await call("export_data", {}, signal)), grids: looseGrids() };
    const file = new File([JSON.stringify(data)], `tilewise-${isoDate(today())}.json`, {
      type: "application/json",
    });
    return navigator.canShare?.({ files: [file] }) ? offer(file, "is ready") : download(file);
  });
}

/** An app on the home screen can't download. @param {File} file @param {string} state */
const offer = (file, state) => html`<p>${file.name} ${state}.</p><div class="controls">
  ${button("Save", () => act("data", () => share(file)), "primary")}
  ${standalone ? nothing : button("Download", () => act("data", async () => download(file)))}</div>`;

/** @param {File} file */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    return offer(file, isCancelled ? "was not saved" : "was not saved: this browser wouldn't share it");
  }
  device.set("exported", today());
  return `${file.name} went where you chose.`;
}

/** A page can't tell whether a download was saved. @param {File} file */
function download(file) {
  if (standalone) throw new Failure("This iPhone can't save a file from here. Update iOS, and try again.");
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file) });
  Object.assign(link, { download: file.name }).click();
  device.set("exported", today());
  return `Look for ${file.name} among your downloads.`;
}

export function lastExport() {
  const day = device.get("exported", /** @type {number | undefined} */ (undefined));
  return note(day === undefined ? "You have made no export here yet." : `Last export: ${dateName(day)}.`);
}

/** Whether a file is such an export. @param {File} file */
export const isExport = async (file) =>
  /^\W*format"\s*:\s*"tilewise-player"/.test(await file.slice(0, 100).text());

export const closeOffer = () => device.set("offer closed", today());

/** The line above every page. It depends on nothing that loads, so it moves nothing. */
export function homeScreenOffer() {
  const since = today() - device.get("offer closed", -Infinity);
  const line = (/** @type {string} */ text, /** @type {string} */ label) =>
    html`<div class="notice home"><p>${text}</p>${linkButton(label, "#/settings", "small")}
      ${iconButton("close", "Not now", closeOffer)}</div>`;
  if (isAtRisk() && since >= QUIET_DAYS)
    return line("Safari erases your games after a week away.", "Keep them");
  return isInstalled() && since === Infinity
    ? line("Did you use Tilewise in Safari?", "Bring it over")
    : nothing;
}

/** The steps, for Settings. */
export function homeScreenSteps() {
  const card = (/** @type {View} */ content) =>
    html`<section class="card"><h2>The home screen</h2>${content}</section>`;
  if (isInstalled())
    return card(html`<p>This app's data is safe from Safari's weekly clearing, but it began empty. To bring your games
      and groups over, open Tilewise in Safari, tap Export in its Settings, and then Import here.</p>`);
  if (!isAtRisk()) return nothing;
  const [record, groups] = [ask("record", { top: 1 }).value, ask("groups").value?.groups];
  const isEmpty = record?.total === 0 && groups?.length === 0 && !looseGrids().length;
  const add = html`<li>Tap Safari's Share button, and then <strong>Add to Home Screen</strong>.</li>`;
  const moving = html`<li>Tap <strong>Export</strong> below, then <strong>Save</strong>, and save it to Files.</li>${add}
    <li>Open Tilewise from there. It begins empty, so tap <strong>Import</strong> in its Settings, and choose the file.</li>`;
  return card(html`<p>Safari erases your games and groups if you don't come here for seven days. On the home screen they stay.</p>
    <ol>${isEmpty ? html`${add}<li>From then on, open Tilewise from there.</li>` : moving}</ol>`);
}
