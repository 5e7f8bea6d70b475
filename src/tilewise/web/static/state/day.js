// Puzzles and their dates. Today is this device's, as in the game itself.

const LAUNCH = Date.UTC(2021, 5, 19);
const DAY = 86_400_000;

export function today() {
  const now = new Date();
  return (Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - LAUNCH) / DAY;
}

/** The Unix seconds at which today began. */
export const midnight = () => new Date().setHours(0, 0, 0, 0) / 1000;

/** @param {number} puzzle */
const dateOf = (puzzle) => new Date(LAUNCH + puzzle * DAY);

/** As a date field has it. @param {number} puzzle */
export const isoDate = (puzzle) => dateOf(puzzle).toISOString().slice(0, 10);

/** Undefined for a text that is no date. @param {string | undefined} date */
export function puzzleOn(date) {
  const [year, month, day] = (date ?? "").split(/[-/.]/).map(Number);
  const moment = new Date(Date.UTC(year, month - 1, day));
  return moment.getUTCMonth() === month - 1 ? (moment.getTime() - LAUNCH) / DAY : undefined;
}

/** Undefined for a text that is no puzzle's number. @param {string | undefined} text */
export const puzzleIn = (text) =>
  /^\d{1,5}$/.test(text ?? "") && Number(text) <= 20_000 ? Number(text) : undefined;

/** "27 Dec", with the year unless it is this one. @param {number} puzzle */
export function shortDate(puzzle) {
  const date = dateOf(puzzle);
  const year = date.getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year, timeZone: "UTC" });
}

/** @param {number} puzzle */
export function dayName(puzzle) {
  const near = { "-1": "Yesterday", 0: "Today", 1: "Tomorrow" }[puzzle - today()];
  return near ? `${near}, ${shortDate(puzzle)}` : shortDate(puzzle);
}

/** @param {number} puzzle */
export const puzzleName = (puzzle) => `${dayName(puzzle)} · No. ${puzzle.toLocaleString("en")}`;

/** The date alone, for the middle of a sentence: "30 Dec", and not "Yesterday, 30 Dec". @param {number} puzzle */
export const dateName = (puzzle) => dayName(puzzle).replace(/^\D+, /, "");
