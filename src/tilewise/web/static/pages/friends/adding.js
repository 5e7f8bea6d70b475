// Adding a chat: to a kept group if it has names, else as loose grids that this browser holds.

import { call, Failure } from "../../engine/engine.js";
import { button, field, fileButton, form, textArea, textInput } from "../../parts/controls.js";
import { messageOf, note, problem, progressOf } from "../../parts/messages.js";
import { counted, joined } from "../../parts/text.js";
import { act, action, forget } from "../../state/actions.js";
import { today } from "../../state/day.js";
import { dropGrids, holdGrids } from "../../state/grids.js";
import { tab } from "../../state/memory.js";
import { refresh } from "../../state/replies.js";
import { amend, route } from "../../state/route.js";
import { html, nothing } from "../../vendor/lit.js";
import { sendable } from "./exports.js";
import { leftOut } from "./verdict.js";

/** @import { Folder } from "../../parts/drops.js" */

const FIRST_GROUP = "Family";
const HOW_IT_LOOKS = "One is a line such as “Wordle 1,900 4/6”, with its coloured squares.";

/** Chats that came while another was being read. @type {(File | Folder)[]} */
const waitingChats = [];

/** @param {Blob} file @param {AbortSignal} signal */
async function gridsIn(file, signal) {
  const { shares, skipped } = await call("shares", { file }, signal);
  if (!shares.length) throw new Failure(`No Wordle result was found. ${leftOut(skipped) || HOW_IT_LOOKS}`);
  const numbered = shares.filter(({ puzzle }) => puzzle !== null);
  return numbered.length ? numbered : shares.map((share) => ({ ...share, puzzle: today() }));
}

/** The group in view, unless the player has named another. @param {string | undefined} shown */
const destination = (shown) =>
  tab.get("group name", /** @type {string | undefined} */ (undefined)) ?? shown ?? FIRST_GROUP;

/** @param {Blob} file @param {string} group @param {string | undefined} name @param {AbortSignal} signal */
async function addToGroup(file, group, name, signal) {
  if (/^[-. ]*$|\//.test(group))
    throw new Failure("Give the group a name, such as Family, without a slash.", 400);
  const update = await call("add_to_group", { group: group.trim(), name, file }, signal);
  if (route().page === "friends") amend("friends", { group: update.group.name });
  tab.set("group name", undefined);
  const added = update.added
    ? `Added ${counted(update.added, "result")} to ${update.group.name}.`
    : `${update.group.name} has all of these already.`;
  const newcomers =
    update.new_players.length && update.new_players.length <= 12 ? `New: ${joined(update.new_players)}.` : "";
  const conflicts = update.conflicts.length
    ? `${counted(update.conflicts.length, "result")} differed from the kept ones, which stay.`
    : "";
  return [added, newcomers, conflicts, leftOut(update.skipped)].join(" ");
}

/** @param {File | Folder} chat @param {string} group @param {AbortSignal} signal */
async function add(chat, group, signal) {
  const file = await sendable(chat);
  try {
    return html`<p>${await addToGroup(file, group, undefined, signal)}</p>`;
  } catch (error) {
    const failure = Failure.of(error);
    if (failure.status !== 422 || failure.mayPass) throw failure;
    const grids = await gridsIn(file, signal);
    const holdsAll = holdGrids(grids);
    const why =
      failure.details.cause === "nameless"
        ? "They have no names, so they are"
        : html`${messageOf(failure)} So they are`;
    return html`<p>Read ${counted(grids.length, "grid")}. ${why} not in the league, but they count for the answer.
      ${holdsAll ? "" : "Only the latest 1,000 are held."}</p>
      ${new Set(grids.map(({ puzzle }) => puzzle)).size === grids.length ? signing(file, grids, group) : nothing}`;
  }
}

/** Grids that may be one person's can be given a name. @param {Blob} file @param {Api.GivenGrid[]} grids @param {string} group */
function signing(file, grids, group) {
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const name = `${new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")}`;
    act("chat", async (signal) => {
      const outcome = await addToGroup(file, group, name, signal);
      dropGrids(grids);
      refresh();
      return outcome;
    });
  };
  const input = html`<input type="text" name="name" list="players" maxlength="40" autocomplete="off" required>`;
  return html`<form class="controls" @submit=${onSubmit}>${field("Whose are they?", input)}<button>Add to the league</button></form>`;
}

/** Each is read by itself, so one bad file loses no other. @param {(File | Folder)[]} chats @param {string | undefined} shown */
export function addChats(chats, shown) {
  waitingChats.push(...chats);
  const group = destination(shown);
  act("chat", async (signal) => {
    const reports = [];
    for (; waitingChats.length; waitingChats.shift()) {
      const [chat] = waitingChats;
      const report = await add(chat, group, signal).catch(
        (error) => signal.aborted || refusal(Failure.of(error)),
      );
      if (signal.aborted) return undefined;
      reports.push(
        html`<div class="stack tight">${chat.name ? html`<strong><bdi>${chat.name}</bdi></strong>` : nothing}${report}</div>`,
      );
      refresh();
    }
    return reports;
  });
}

/** @param {Failure} error */
function refusal({ message, status, details }) {
  return problem(new Failure(message.replaceAll("The upload", "It"), status, details));
}

export const additions = () => {
  const { isBusy, outcome, error } = action("chat");
  if (!isBusy && !outcome && !error) return nothing;
  return html`<section class="card">${progressOf("chat", "Reading the chat…")}${isBusy ? nothing : button("OK", () => forget("chat"), "quiet")}</section>`;
};

/** @param {Api.Group[]} groups @param {Api.Group | undefined} group The one in view. */
export function addingCard(groups, group) {
  const text = tab.get("chat", "");
  const paste = () => text.trim() && addChats([new File([text], "")], group?.name);
  const names = (/** @type {{name: string}[]} */ items) =>
    items.map(({ name }) => html`<option value=${name}></option>`);
  const intro =
    "Export your chat once, and drop it here. Tilewise keeps only the names and their results, for the league, each person's opener and today's answer.";
  return html`<section class="card">
    <h2>${group ? "Add results" : "Your family's Wordle chat"}</h2>
    ${note(group ? "Add a newer export, or paste today's messages. Nothing is counted twice." : intro)}
    ${fileButton("Choose the chat's export", (files) => addChats(files, group?.name), { multiple: true, kind: group ? "" : "primary" })}
    ${form(
      paste,
      html`${textArea("Messages", text, (typed) => tab.set("chat", typed), "Or paste messages here")}
      ${field(
        "Group",
        textInput(destination(group?.name), (name) => tab.set("group name", name), { list: "groups" }),
      )}
      <button ?disabled=${!text.trim()}>Add the messages</button>`,
    )}
    ${note("In WhatsApp: ⋮ or the group's name, then Export chat, without media. Telegram, Discord, Slack and Messenger work too, and iMessage if it is exported on a Mac.")}
    <datalist id="groups">${names(groups)}</datalist><datalist id="players">${names(group?.players ?? [])}</datalist>
  </section>`;
}
