// Explore: walk an optimal tree, and compare strategies.

import { ENGLISH } from "../parts/alphabet.js";
import { figures, histogram, scaleOf } from "../parts/charts.js";
import { button, choice, linkButton, toggle } from "../parts/controls.js";
import { FIXED_LEXICONS, STRATEGIES } from "../parts/lists.js";
import { note, shown, warning } from "../parts/messages.js";
import { counted, number } from "../parts/text.js";
import { row } from "../parts/tiles.js";
import { ask } from "../state/replies.js";
import { amend, go, isOn, link } from "../state/route.js";
import { html, nothing } from "../vendor/lit.js";

export const title = "Explore";

const WON = "22222";

/** @param {Params} params */
export function view(params) {
  const words = Object.hasOwn(FIXED_LEXICONS, params.words ?? "") ? (params.words ?? "") : "classic";
  const game = { words, hard: isOn(params.hard) };
  const change = (/** @type {Partial<typeof game>} */ settings) =>
    go("explore", { ...params, path: undefined, ...settings });
  return html`<div class="columns">
    <section class="card">
      <h2>The best play, proven</h2>
      <div class="controls">
        ${choice("Words", Object.entries(FIXED_LEXICONS), words, (list) => change({ words: list }))}
        ${toggle("Hard mode", game.hard, (hard) => change({ hard }))}
      </div>
      <div class="stack" tabindex="-1" data-focus>${walk(game, params)}</div>
    </section>
    <section class="card"><h2>How other strategies compare</h2>${comparison(game, params)}</section>
  </div>`;
}

/** @param {Input} game @param {Params} params */
function walk(game, params) {
  const path = (params.path ?? "").split(",").filter(Boolean);
  const visit = (/** @type {string[]} */ patterns) => go("explore", { ...params, path: patterns.join(",") });
  const reply = ask("tree", { ...game, path: path.join(",") });
  if (reply.error && !reply.error.mayPass) {
    const start = linkButton("Back to the first guess", link("explore", { ...params, path: undefined }));
    return warning(html`<p>No answer gives the colours in this address.</p>${start}`);
  }
  return shown(reply, "Loading…", (node) => {
    const branches = node.branches
      .toSorted((a, b) => b.games - a.games)
      .map(({ pattern, guess, games }) => {
        const text = html`${row(ENGLISH, node.guess, pattern, { size: "small" })}<span>${counted(games, "word")}</span>${ENGLISH.word(guess)}`;
        return button(text, () => visit([...path, pattern]), "offer");
      });
    const win = html`<div class="offer">${row(ENGLISH, node.guess, WON, { size: "small" })}<span>1 word</span><strong>Solved</strong></div>`;
    const rows = [...node.rows, { word: node.guess, pattern: branches.length ? "" : WON }];
    return html`<div class="grid">${rows.map(({ word, pattern }) => row(ENGLISH, word, pattern, { size: "medium" }))}</div>
      ${figures([
        [number(node.games), node.games === 1 ? "word left" : "words left"],
        [number(node.total / node.games, 3), "guesses from here"],
        [node.worst, "at worst"],
      ])}
      ${path.length ? button("Up one guess", () => visit(path.slice(0, -1))) : nothing}
      ${branches.length ? html`${note("Choose the colours, to see what to play next.")}<div class="branches">${node.wins ? win : nothing}${branches}</div>` : nothing}`;
  });
}

/** @param {Input} game @param {Params} params */
function comparison(game, params) {
  const wanted = (params.show ?? "best,naive").split(",");
  const strategies = Object.entries(STRATEGIES);
  const runs = strategies
    .filter(([key]) => wanted.includes(key))
    .map(([strategy, name]) => ({ name, reply: ask("bench", { ...game, strategy }) }));
  const scale = scaleOf(runs.map(({ reply }) => reply.value?.distribution ?? {}));
  const toggles = strategies.map(([key, name]) => {
    const others = wanted.filter((each) => each !== key && each !== "none");
    return toggle(name, wanted.includes(key), (isShown) =>
      amend("explore", { ...params, show: [...others, ...(isShown ? [key] : [])].join(",") || "none" }),
    );
  });
  const result = (/** @type {Api.Bench} */ { mean, worst, failed, games, distribution }) => [
    note(
      `Mean ${number(mean ?? 0, 3)}, worst ${worst}; ${number(failed.length)} of ${number(games)} not solved in six.`,
    ),
    histogram(distribution, scale),
  ];
  const charts = runs.map(
    ({ name, reply }) =>
      html`<div class="stack tight"><h3>${name}</h3>${shown(reply, "Playing every answer…", result)}</div>`,
  );
  return html`<div class="controls">${toggles}</div><div class="charts">${charts}</div>`;
}
