// The player's statistics.

import { figures, histogram } from "../../parts/charts.js";
import { note, shown } from "../../parts/messages.js";
import { counted, number } from "../../parts/text.js";
import { ask } from "../../state/replies.js";
import { html, nothing } from "../../vendor/lit.js";

const KINDS = new Map(Object.entries({ random: "Random", absurdle: "Absurdle", chosen: "Chosen words" }));

/** @param {Stats} stats */
const summary = ({ games, win_rate, current_streak, longest_streak }) =>
  figures([
    [number(games), "played"],
    [`${number(100 * (win_rate ?? 0))}%`, "won"],
    [current_streak, "streak"],
    [longest_streak, "best streak"],
  ]);

/** @param {string | undefined} words */
export function briefRecord(words) {
  const stats = ask("stats", { words }).value;
  return stats?.games ? summary(stats) : nothing;
}

/** @param {string | undefined} words */
export function record(words) {
  return shown(ask("stats", { words }), "Counting…", (stats) => {
    const daily = stats.games
      ? [summary(stats), histogram(stats.distribution)]
      : note("Finish a daily game, and your record appears here.");
    const others = stats.others.map(({ kind, games, wins }) =>
      note(`${KINDS.get(kind) ?? kind}: won ${wins} of ${counted(games, "game")}.`),
    );
    const { owner, owner_has_data } = ask("player").value ?? {};
    const earlier = html`Games that were played on this computer before are its owner's. <a href="#/settings">Use them here</a>`;
    return [daily, others, owner_has_data && !owner && !stats.games ? note(earlier) : nothing];
  });
}
