// Making a dropped folder, or a ZIP that is full of photos, small enough to send.

import { Failure } from "../../engine/engine.js";

/** @import { Folder } from "../../parts/drops.js" */

const MEGABYTE = 2 ** 20;
const [MOST_SENT, MOST_TEXT, MOST_OPENED] = [8, 32, 500].map((size) => size * MEGABYTE);
const TEXT = /\.(txt|json|jsonl|ndjson|csv|tsv|js|md)$/i;

const tooLarge = () =>
  new Failure("It is too large. Export the chat again without media, or a shorter stretch of it.", 413);

/** @param {File} zip */
async function textsInZip(zip) {
  if (zip.size > MOST_OPENED) throw tooLarge();
  const { unzipSync } = await import("../../vendor/zip.js");
  let size = 0;
  const filter = (/** @type {{name: string, originalSize: number}} */ { name, originalSize }) => {
    if (TEXT.test(name)) size += originalSize;
    if (size > MOST_TEXT) throw tooLarge();
    return TEXT.test(name);
  };
  try {
    return unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("It is damaged, or was cut short. Export it again.");
  }
}

/** @param {[string, File][]} files */
async function textsOf(files) {
  if (files.reduce((size, [, file]) => size + file.size, 0) > MOST_TEXT) throw tooLarge();
  return Object.fromEntries(
    await Promise.all(files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())])),
  );
}

/** The file itself if it is small, else a ZIP of its text. @param {File | Folder} chat */
export async function sendable(chat) {
  if (chat instanceof File && chat.size <= MOST_SENT) return chat;
  let texts;
  if (!(chat instanceof File)) texts = await textsOf([...chat.files].filter(([path]) => TEXT.test(path)));
  else texts = /\.zip$/i.test(chat.name) ? await textsInZip(chat) : await textsOf([["chat.txt", chat]]);
  if (!Object.keys(texts).length) throw new Failure("It holds no chat as text, CSV or JSON.");
  const { zipSync } = await import("../../vendor/zip.js");
  const zip = new Blob([zipSync(texts)]);
  if (zip.size > MOST_SENT) throw tooLarge();
  return zip;
}
