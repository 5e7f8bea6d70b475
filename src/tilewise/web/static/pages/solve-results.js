// What Solve shows beside the game.

import { counted, h, number, percent } from "../dom.js";
import { bars, card, figure, row, table } from "../parts.js";

const SHOWN_GROUPS = 8;

export function wordsLeft(hint) {
  if (!hint.boards) return card(null, board(hint, 8));
  const each = (one, b) => !one.won && h("div", {}, h("h3", {}, `Board ${b + 1}`), board(one, 3));
  return card(null, h("div.stack", {}, hint.boards.map(each)));
}

function board({ remaining, candidates }, shown) {
  const [{ word, probability: most }] = candidates;
  const line = (each) => [h("span.word", {}, each.word), each.probability / most, percent(each.probability)];
  return [
    h(
      "div.figures",
      {},
      figure(number(remaining), remaining === 1 ? "word left" : "words left"),
      figure(percent(most), `confidence in ${word.toUpperCase()}`),
    ),
    bars(candidates.slice(0, shown).map(line)),
  ];
}

export function suggestionTable(suggestions, play, chart) {
  const looksAhead = suggestions.some((each) => each.expected_guesses);
  const guesses = (each) => (each.expected_guesses ? (each.proven ? "" : "~") + number(each.expected_guesses, 2) : "–");
  const cells = (each) => [
    h("button.word", { onclick: () => play(each.word), "aria-label": `Add ${each.word}` }, each.word),
    ...(looksAhead ? [guesses(each)] : []),
    number(each.bits, 2),
    number(each.expected_remaining, each.expected_remaining < 100 ? 1 : 0),
    number(each.worst_case),
    percent(each.probability),
    h("button.quiet", { onclick: () => chart(each.word), "aria-label": `Chart ${each.word}` }, h("span.chart-icon")),
  ];
  const headings = ["Word", ...(looksAhead ? ["Guesses"] : []), "Bits", "Avg left", "Worst", "Wins", "Split"];
  return table("Suggestions", headings, suggestions.map(cells));
}

export function splitChart({ guess, groups }, boards) {
  const most = groups[0].probability;
  const column = (group) =>
    h("span", { "--share": group.probability / most, title: `${group.words.join(", ")}: ${percent(group.probability)}` });
  const line = (group) => [
    row(guess, group.pattern, "small"),
    group.probability / most,
    `${percent(group.probability)} · ${counted(group.remaining, "word")}`,
  ];
  const summary = `${counted(groups.length, "group")}${boards > 1 ? " on the first open board" : ""}, likeliest first`;
  return card(
    `How ${guess.toUpperCase()} splits them`,
    h("div.skyline", { role: "img", "aria-label": summary }, groups.map(column)),
    h("p.note", {}, summary),
    bars(groups.slice(0, SHOWN_GROUPS).map(line)),
  );
}
