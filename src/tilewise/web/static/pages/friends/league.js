// A group's league, each person's opener, and mending the list of its players.

import { call } from "../../engine/engine.js";
import { ENGLISH } from "../../parts/alphabet.js";
import { table } from "../../parts/charts.js";
import { button, choice, fold, select } from "../../parts/controls.js";
import { note, progressOf, shown } from "../../parts/messages.js";
import { copyButton } from "../../parts/sharing.js";
import { counted, joined, number, percent } from "../../parts/text.js";
import { row } from "../../parts/tiles.js";
import { act } from "../../state/actions.js";
import { dayName } from "../../state/day.js";
import { tab } from "../../state/memory.js";
import { ask, refresh } from "../../state/replies.js";
import { go } from "../../state/route.js";
import { html, nothing } from "../../vendor/lit.js";

const PERIODS = {
  "": "All time",
  "this-week": "This week",
  "last-week": "Last week",
  "this-month": "This month",
  "last-month": "Last month",
  "this-year": "This year",
};

/** @param {Api.Group} group @param {Params} params */
export function leagueCard(group, params) {
  const period = Object.hasOwn(PERIODS, params.period ?? "") ? params.period : undefined;
  const reply = ask("league", { group: group.name, period });
  const isEmpty = period && reply.error && !reply.error.mayPass;
  return html`<section class="card">
    <div class="titled"><h2>League</h2>${select("Period", Object.entries(PERIODS), period ?? "", (chosen) => go("friends", { ...params, period: chosen }))}</div>
    ${isEmpty ? note("Nobody played in that period.") : shown(reply, "Adding up…", standings)}
  </section>`;
}

/** @param {Api.League} league */
function standings({ players, days, min_games: least, text }) {
  const rows = players.map(({ rank, name, score, games, days_won, qualified }) => [
    html`<span class="rank">${qualified ? rank : "–"}</span><bdi>${name}</bdi>`,
    number(score, 2),
    number(games),
    number(days_won),
  ]);
  const last = days.at(-1);
  const winners = last?.winners.length
    ? html`<p>${dayName(last.puzzle)}: <bdi>${joined(last.winners)}</bdi> won in ${last.guesses}.</p>`
    : nothing;
  const ranked = players.every(({ qualified }) => qualified)
    ? ""
    : ` A rank takes ${counted(least, "game")}.`;
  return html`${table("League", ["Player", "Average", "Games", "Days won"], rows)}${winners}
    ${note(`The average is of guesses, and a loss counts as 7.${ranked}`)}${copyButton("Copy for the chat", text)}`;
}

/** @param {Api.Group} group */
export function openersCard(group) {
  const reply = ask("friends", { group: group.name });
  const item = (/** @type {Api.Friend} */ { name, opener, probability, repeats_answer: repeats }) => {
    const habit = repeats ? "yesterday's answer" : "no favourite found";
    const word = opener
      ? html`${row(ENGLISH, opener, "", { size: "small" })}<span class="note">${percent(probability)}</span>`
      : note(habit);
    return html`<li><bdi>${name}</bdi>${word}</li>`;
  };
  const list = (
    /** @type {Api.Replies["friends"]} */ { players },
  ) => html`<ul class="openers">${players.map(item)}</ul>
    ${note("Worked out from the colours of their first rows, with how sure that is.")}`;
  const hasNoGrids = reply.error && !reply.error.mayPass;
  return html`<section class="card"><h2>Openers</h2>${hasNoGrids ? note("Openers are found from the squares of shared games, in groups of up to 300.") : shown(reply, "Studying their first rows…", list)}</section>`;
}

/** @param {string} question @param {(signal: AbortSignal) => Promise<unknown>} work */
function mend(question, work) {
  if (!confirm(question)) return;
  act("mend", async (signal) => {
    await work(signal);
    refresh();
  });
}

/** @param {Api.Group} group */
export function mending({ name: group, players }) {
  const names = players.map(({ name }) => name);
  /** @param {string} label @param {string[]} among */
  const chosen = (label, among) => among.find((name) => name === tab.get(label, "")) ?? among[0];
  /** @param {string} label @param {string[]} among */
  const picker = (label, among) =>
    choice(
      label,
      among.map((name) => [name, name]),
      chosen(label, among),
      (name) => tab.set(label, name),
    );
  const name = chosen("Player", names);
  const others = names.filter((other) => other !== name);
  const twin = chosen("Is the same person as", others);
  const merge = () =>
    mend(`Count ${name} as ${twin} from now on?`, (signal) =>
      call("merge_players", { group, merges: [`${name}=${twin}`] }, signal),
    );
  const removal = (/** @type {string | undefined} */ one) => () =>
    mend(`Remove all the results of ${one ?? group}?`, (signal) =>
      call("remove_group", { group, name: one }, signal),
    );
  const content =
    () => html`<div class="controls">${picker("Player", names)}${button("Remove the player", removal(name))}</div>
    ${others.length ? html`<div class="controls">${picker("Is the same person as", others)}${button("Join them", merge)}</div>` : nothing}
    ${button("Remove the whole group", removal(undefined), "danger")}${progressOf("mend", "Changing the group…")}`;
  return html`<section class="card folds">${fold("mending", "Join or remove players", content)}</section>`;
}
