// The engine behind HTTP: each operation is a route of the server.

import { isoDate, today } from "../state/day.js";
import { Failure } from "./failure.js";

/** @type {Record<string, string>} */
const ROUTES = {
  hint: "POST hint",
  candidates: "POST candidates",
  split: "POST split",
  scan: "POST scan",
  review: "POST review",
  reading: "POST review/reading",
  begin: "POST games",
  guess: "POST games/{id}/guesses",
  resign: "POST games/{id}/resign",
  save: "POST games/{id}/save",
  hints: "GET games/{id}/hints",
  stats: "GET stats",
  record: "GET record",
  entry: "GET record/{id}",
  moveGame: "POST record/{id}/move",
  discardGame: "DELETE record/{id}",
  restoreGame: "POST record/{id}/restore",
  groups: "GET groups",
  addToGroup: "POST groups/{group}/file",
  mergePlayers: "POST groups/{group}/merges",
  removeGroup: "DELETE groups/{group}",
  league: "POST league",
  friends: "POST friends",
  shares: "POST shares/file",
  crowd: "POST crowd",
  tree: "GET tree",
  bench: "GET bench",
  lists: "GET lists",
  list: "GET lists/{name}",
  addList: "POST lists",
  removeList: "DELETE lists/{name}",
  history: "GET history",
  removeAnswers: "DELETE history",
  player: "GET player",
  choosePlayer: "PUT player",
  exportData: "GET player/export",
  importData: "POST player/import",
  demo: "GET crowd/demo",
  live: "GET crowd/live",
  sync: "POST history/sync",
};

/** @type {Abilities} */
export const abilities = { syncs: true, isShared: true, feeds: ["bluesky", "mastodon", "x"] };

/** @returns {EngineStatus | undefined} */
export const status = () => undefined;

/** @returns {Promise<File[]>} */
export const sharedFiles = async () => [];

const MAX_BODY = 8 * 2 ** 20;
const TOO_LARGE = "That is too large: Tilewise takes up to 8 MB at once.";
const SIGNED_OUT =
  "This device is signed out. Scan the QR code that Tilewise shows, and your games come back.";

/** @returns {never} */
function unreachable() {
  throw new Failure("Tilewise doesn't answer. Check your connection, and that it is still running.", 0);
}

/** @param {string} name @param {Input} input */
function requestFor(name, { file, ...input }) {
  const [method, pattern] = ROUTES[name].split(" ");
  const path = pattern.replace(/{(\w+)}/, (_, key) => encodeURIComponent(`${input[key]}`));
  const rest = Object.entries(input).filter(([key, value]) => value != null && !pattern.includes(`{${key}}`));
  if (file instanceof Blob || ["GET", "DELETE"].includes(method)) {
    const query = new URLSearchParams(rest.map(([key, value]) => [key, `${value}`]));
    return { method, path: `${path}?${query}`, body: file instanceof Blob ? file : undefined };
  }
  return { method, path, body: JSON.stringify(Object.fromEntries(rest)) };
}

/** @param {string} name @param {Input} input @param {AbortSignal} [signal] */
async function send(name, input, signal) {
  const { method, path, body } = requestFor(name, input);
  // The server would hang up in mid-upload, which a browser reports as a broken connection.
  if (body && new Blob([body]).size > MAX_BODY) throw new Failure(TOO_LARGE, 413);
  const type = typeof body === "string" ? "application/json" : "application/octet-stream";
  const headers = { "Tilewise-Day": isoDate(today()), "Content-Type": type };
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch(unreachable);
  if (response.ok) return response;
  const { error, ...details } = await response.json().catch(() => ({}));
  const message = response.status === 401 ? SIGNED_OUT : (error ?? "Something went wrong in Tilewise.");
  throw new Failure(message, response.status, details);
}

/**
 * @template {keyof Replies} Name
 * @param {Name} name @param {Input} input @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Name]>}
 */
export async function call(name, input = {}, signal = undefined) {
  return (await send(name, input, signal)).json().catch(unreachable);
}

/**
 * Server-sent events. Unlike EventSource, this can send headers and never reconnects.
 * @template {keyof Events} Name
 * @param {Name} name @param {Input} input @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Events[Name]>}
 */
export async function* follow(name, input = {}, signal = undefined) {
  const { body } = await send(name, input, signal);
  const reader = (body ?? unreachable()).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (true) {
    const { value } = await reader.read().catch(unreachable);
    const blocks = (unread + (value ?? unreachable())).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, kind, text] = block.match(/^event: (.*)\ndata: (.*)$/s) ?? []; // else a keep-alive
      if (kind === "end") return;
      const data = kind && JSON.parse(text);
      if (kind === "error") throw new Failure(data.error, 502, data);
      if (kind) yield/** @type {Events[Name]} */ ([kind, data]);
    }
  }
}
