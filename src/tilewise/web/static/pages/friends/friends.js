// Friends: a chat's league, its openers and its verdict on the answer; and the world's.

import { button, select } from "../../parts/controls.js";
import { isRevealed, packGrids, secretOf } from "../../parts/crowds.js";
import { pastAnswers } from "../../parts/history.js";
import { note, shown } from "../../parts/messages.js";
import { counted } from "../../parts/text.js";
import { dayName, puzzleIn, puzzleName, today } from "../../state/day.js";
import { dropGrids, looseGrids } from "../../state/grids.js";
import { device } from "../../state/memory.js";
import { ask } from "../../state/replies.js";
import { go, lastPlace, link } from "../../state/route.js";
import { html, nothing } from "../../vendor/lit.js";
import { withCrowd } from "../solve/game.js";
import { addChats, addingCard, additions } from "./adding.js";
import { leagueCard, mending, openersCard } from "./league.js";
import { race, verdictOf } from "./verdict.js";
import { world } from "./world.js";

/** @import { Folder } from "../../parts/drops.js" */

export const title = "Friends";

/** @param {Params} params */
export function view(params) {
  const isWorld = params.view === "world";
  const tab = (/** @type {string} */ text, /** @type {boolean} */ leadsToWorld) =>
    html`<a href=${link("friends", { ...params, puzzle: undefined, view: leadsToWorld && "world" })} aria-current=${leadsToWorld === isWorld ? "true" : nothing}>${text}</a>`;
  return html`<div class="segments">${tab("Your chat", false)}${tab("The world", true)}</div>
    ${isWorld ? world(params) : shown(ask("groups"), "Opening your groups…", ({ groups }) => chat(groups, params))}`;
}

/** @param {(File | Folder)[]} chats */
export function takeChats(chats) {
  go("friends", { ...lastPlace("friends"), view: undefined });
  addChats(chats, device.get("group", undefined));
}

/** @param {Api.Group[]} groups @param {Params} params */
function chat(groups, params) {
  const wanted = params.group ?? device.get("group", "");
  const group = groups.find(({ name }) => name === wanted) ?? groups.at(0);
  device.note("group", group?.name);
  if (!group && !looseGrids().length)
    return html`<div class="stack narrow">${additions()}${addingCard(groups, group)}</div>`;
  const picker = select(
    "Group",
    groups.map(({ name }) => [name, name]),
    group?.name ?? "",
    (name) => go("friends", { group: name }),
  );
  return html`<div class="columns">
    <div class="stack">${additions()}${groups.length > 1 ? picker : nothing}${verdictCard(group, params)}${group ? leagueCard(group, params) : nothing}</div>
    <div class="stack">${group ? openersCard(group) : nothing}${addingCard(groups, group)}${pastAnswers()}${group ? mending(group) : nothing}</div>
  </div>`;
}

/** @param {Api.Group | undefined} group @param {Params} params */
function verdictCard(group, params) {
  const shares = looseGrids();
  const content = shown(
    ask("crowd", { group: group?.name, shares, top: 5 }),
    "Weighing the grids…",
    ({ puzzles, days }) => {
      if (!puzzles.length) return note("These results have no squares, so they tell nothing of the answer.");
      const wanted = puzzleIn(params.puzzle) ?? today();
      const puzzle = wanted in days ? wanted : puzzles[puzzles.length - 1].puzzle;
      const known = puzzles.find((each) => each.puzzle === puzzle);
      const view = (/** @type {Api.Verdict} */ verdict) => dayVerdict(verdict, group, shares);
      const other = () =>
        shown(ask("crowd", { group: group?.name, shares, top: 5, puzzle }), "Weighing the grids…", (reply) =>
          view(reply.puzzles[0]),
        );
      /** @type {[string, string][]} */
      const options = Object.entries(days)
        .toReversed()
        .map(([day, grids]) => [day, `${dayName(Number(day))} (${counted(grids, "grid")})`]);
      return html`${options.length > 1 ? select("Puzzle", options, `${puzzle}`, (day) => go("friends", { ...params, puzzle: day })) : html`<h2>${puzzleName(puzzle)}</h2>`}
      ${today() in days ? nothing : note("Nobody has shared today's puzzle yet.")}${known ? view(known) : other()}`;
    },
  );
  const loose = html`<div class="titled">${note(`${counted(shares.length, "grid")} without a name.`)}${button("Forget them", () => dropGrids(shares), "quiet")}</div>`;
  return html`<section class="card verdict">${content}${shares.length ? loose : nothing}</section>`;
}

/** @param {Api.Verdict} verdict @param {Api.Group | undefined} group @param {Api.GivenGrid[]} shares */
function dayVerdict(verdict, group, shares) {
  const { puzzle } = verdict;
  const grids = packGrids(shares.filter((share) => share.puzzle === puzzle));
  const secret = secretOf(puzzle);
  const useInSolve = () => go("solve", withCrowd({ puzzle, group: group?.name, grids }));
  return [
    verdictOf(verdict, secret, useInSolve),
    isRevealed(secret) && !verdict.sure ? race(verdict, secret) : nothing,
  ];
}
