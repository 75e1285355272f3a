// A member's edits on their way to the desk. Each says what it replaces, so none overwrites a colleague's unseen.

import { link } from "../common/dom.js";
import { say } from "../common/notices.js";
import { plainMessage, showProblem } from "../service/problems.js";
import { announceChange } from "../stores/library.js";
import { addressOfClaim } from "./addresses.js";
import { editClaim, getClaim } from "./requests.js";

const TYPING_PAUSE_MS = 600;
const RETRY_MS = 3000;

/**
 * By claim: {fields, timer, sending, failed}, where each field is {value, expected, clash}.
 * `clash` names a colleague who changed it first. It then waits for the member to choose.
 */
const waiting = new Map();

/** Fires "claim" with the desk's answer to an edit, or with null when an edit had to be given up. */
export const answers = new EventTarget();

export const waitingOn = (id) => waiting.get(id)?.fields ?? {};

export function standing() {
  const all = [...waiting.values()];
  if (all.some(({ failed, fields }) => failed || Object.values(fields).some(({ clash }) => clash))) return "Not saved";
  return all.length ? "Saving…" : "";
}

function sendAfter(pause, id) {
  const entry = waiting.get(id);
  clearTimeout(entry.timer);
  entry.timer = setTimeout(() => send(id), pause);
}

/** `settles` says that the member has seen what the desk has now, and has chosen. */
export function edit(claim, field, value, settles) {
  if (!waiting.has(claim.id)) waiting.set(claim.id, { fields: {} });
  const { fields } = waiting.get(claim.id);
  fields[field] = { ...((!settles && fields[field]) || { expected: claim[field] }), value };
  sendAfter(field === "decision" || settles ? 0 : TYPING_PAUSE_MS, claim.id);
  announceChange();
}

function noteClashes(fields, claim) {
  for (const [field, one] of Object.entries(fields)) {
    if (one.clash || claim[field] === one.expected) continue;
    // The colleague chose the same, or it is an edit of ours whose answer was lost.
    if (claim[field] === one.value || claim[field] === one.sent) one.expected = claim[field];
    else one.clash = claim.changes.findLast((change) => change.field === field)?.member ?? "a colleague";
  }
  if (!Object.values(fields).some(({ clash }) => clash)) return;
  const show = Object.assign(link(new URL(addressOfClaim(claim), location).href, "Show it"), { target: "" });
  say("A colleague changed a claim while you did. Choose on its card which stays. ", show);
}

/** Returns the claim as the desk has it afterwards. */
async function exchange(id, fields, ready) {
  const each = (part) => Object.fromEntries(ready.map(([field, one]) => [field, one[part]]));
  const values = each("value");
  try {
    const claim = await editClaim(id, values, each("expected"));
    for (const [field, value] of Object.entries(values)) {
      if (fields[field].value === value) delete fields[field];
      else fields[field].expected = claim[field];
    }
    return claim;
  } catch (error) {
    if (error.code !== "conflict") {
      for (const [field, value] of Object.entries(values)) fields[field].sent = value;
      throw error;
    }
    const claim = await getClaim(id);
    noteClashes(fields, claim);
    return claim;
  }
}

async function send(id) {
  const entry = waiting.get(id);
  const ready = Object.entries(entry?.fields ?? {}).filter(([, { clash }]) => !clash);
  if (!ready.length || entry.sending) return;
  entry.sending = true;
  let claim = null;
  try {
    claim = await exchange(id, entry.fields, ready);
    entry.failed = false;
  } catch (error) {
    entry.failed = error.code === "unreachable" || error.code === "key" || error.status >= 500;
    if (!entry.failed) {
      const lost = Object.entries(entry.fields).map(([field, { value }]) => `${field}: ${value ?? "none"}`);
      entry.fields = {};
      showProblem(new Error([`${plainMessage(error)} This was not saved:`, ...lost].join("\n")));
    }
  }
  entry.sending = false;
  if (Object.keys(entry.fields).length) sendAfter(entry.failed ? RETRY_MS : TYPING_PAUSE_MS, id);
  else waiting.delete(id);
  answers.dispatchEvent(new CustomEvent("claim", { detail: claim }));
  announceChange();
}

addEventListener("beforeunload", (event) => {
  if (!waiting.size) return;
  for (const id of waiting.keys()) send(id);
  event.preventDefault();
});
