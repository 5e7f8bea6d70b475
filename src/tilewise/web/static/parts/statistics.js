// The player's statistics.

import { ask } from "../state/replies.js";
import { html, nothing } from "../vendor/lit.js";
import { figures, histogram } from "./charts.js";
import { linkButton } from "./controls.js";
import { note, shown } from "./messages.js";
import { counted, number } from "./text.js";

const KINDS = new Map(Object.entries({ random: "Random", absurdle: "Absurdle", chosen: "Chosen words" }));

/** @param {Api.Sums} sums */
const summary = ({ games, win_rate, current_streak, longest_streak }) =>
  figures([
    [number(games), "played"],
    [`${number(100 * (win_rate ?? 0))}%`, "won"],
    [current_streak, "streak"],
    [longest_streak, "best streak"],
  ]);

/** The figures of the record that games of this kind count in. @param {string | undefined} words @param {string} kind */
export function briefRecord(words, kind) {
  const stats = ask("stats", { words }).value;
  const sums = kind === "daily" && !words ? stats?.daily : stats;
  return [sums?.games ? summary(sums) : nothing, misdated(stats)];
}

/** @param {Api.Stats | undefined} stats */
const misdated = (stats) =>
  stats?.misdated
    ? note(html`Left out: <a href="#/games">${counted(stats.misdated, "game")} on the wrong day</a>.`)
    : nothing;

/** @param {View} name @param {Api.Sums} sums */
const section = (name, sums) =>
  sums.games ? html`<h3>${name}</h3>${summary(sums)}${histogram(sums.distribution)}` : nothing;

/** @param {string | undefined} words */
export function record(words) {
  return shown(ask("stats", { words }), "Counting…", (stats) => {
    const hasGames = stats.games || stats.daily.games;
    const { owner, owner_has_data } = ask("player").value ?? {};
    const earlier = html`Games that were played on this computer before are its owner's. <a href="#/settings">Use them here</a>`;
    return [
      section(words ? html`<bdi>${words}</bdi>` : "The NYT's Wordle", stats),
      misdated(stats),
      section("Tilewise's own daily word", stats.daily),
      hasGames ? nothing : note("Finish a daily game, and your record appears here."),
      stats.others.map(({ kind, games, wins }) =>
        note(`${KINDS.get(kind) ?? kind}: won ${wins} of ${counted(games, "game")}.`),
      ),
      owner_has_data && !owner && !hasGames ? note(earlier) : nothing,
      linkButton("Your games", "#/games"),
    ];
  });
}
