// Explore: walk an optimal tree, and compare strategies.

import { get, latest } from "../api.js";
import { counted, h, number } from "../dom.js";
import * as parts from "../parts.js";
import { link, remember } from "../route.js";

export function show(main, params, signal) {
  const { words = "classic", hard } = params;
  const go = (change) => (location.hash = link("explore", { words, hard, ...change }));
  const settings = h(
    "div.controls",
    {},
    parts.choice("Words", parts.FIXED_LEXICONS, words, (value) => go({ words: value })),
    parts.toggle("Hard mode", hard, (on) => go({ hard: on && 1 })),
  );
  main.append(
    parts.heading("Explore", "The play with the fewest guesses, proven, and how other strategies compare."),
    h(
      "div.columns",
      {},
      h("div.stack", {}, parts.card(null, settings), parts.card("The optimal tree", treeWalk({ words, hard }, params.path, signal))),
      parts.card("Strategies", comparison({ words, hard }, signal)),
    ),
  );
}

function treeWalk(lists, firstPath = "", signal) {
  const [element, next] = [h("div.stack"), latest(signal)];

  function visit(patterns) {
    remember("explore", { ...lists, path: patterns.join(",") });
    const work = () => get("tree", { ...lists, path: patterns.join(",") }, next()).then((node) => draw(node, patterns), deadEnd);
    parts.load(element, "Loading…", work);
  }

  function deadEnd(error) {
    if (error.status !== 422) throw error;
    return [parts.problem(error), h("a.button", { href: link("explore") }, "Back to the first guess")];
  }

  function draw(node, patterns) {
    const branch = ({ pattern, guess, games }) =>
      h(
        "button.offer",
        { "data-key": "step", onclick: () => visit([...patterns, pattern]) },
        parts.row(node.guess, pattern, "small"),
        h("span", {}, counted(games, "word")),
        h("strong.word", {}, guess),
      );
    const figures = [
      parts.figure(number(node.games), node.games === 1 ? "word left" : "words left"),
      parts.figure(number(node.total / node.games, 3), "guesses from here"),
      parts.figure(node.worst, "at worst"),
    ];
    return [
      h("div.grid", {}, node.rows.map(({ word, pattern }) => parts.row(word, pattern)), parts.row(node.guess, node.branches.length ? "" : "22222")),
      h("div.figures", {}, figures),
      node.branches.length > 0 && h("div.branches", {}, node.branches.toSorted((a, b) => b.games - a.games).map(branch)),
      patterns.length > 0 && h("button", { "data-key": "step", onclick: () => visit(patterns.slice(0, -1)) }, "Back"),
    ];
  }

  visit(firstPath.split(",").filter(Boolean));
  return element;
}

function comparison(lists, signal) {
  const charts = h("div.charts");
  const option = ([strategy, name]) => {
    const body = h("div");
    const chart = h("div", { hidden: true }, h("h3", {}, name), body);
    const change = (on) => {
      chart.hidden = !on;
      if (on) parts.load(body, "Playing every answer…", async () => result(await get("bench", { ...lists, strategy }, signal)));
    };
    const isShown = ["best", "naive"].includes(strategy);
    charts.append(chart);
    change(isShown);
    return parts.toggle(name, isShown, change);
  };
  return [h("div.controls", {}, Object.entries(parts.STRATEGIES).map(option)), charts];
}

function result({ mean, worst, failed, games, distribution }) {
  const summary = `Mean ${number(mean, 3)}, worst ${worst}; ${number(failed.length)} of ${number(games)} not solved in six.`;
  return [h("p.note", {}, summary), parts.histogram(distribution)];
}
