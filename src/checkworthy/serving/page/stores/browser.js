// The browser's store: saves work as it is done, tells other tabs, and holds in memory what the browser would not keep.

import { applyChanges, changesIn, NO_REVIEW } from "../review/review.js";
import { show, state, update } from "../review/state.js";
import * as storage from "./indexed-db.js";
import { announceChange as announce, announceForgotten } from "./library.js";

/** By id, each review whose stored copy is missing or behind: {review, changes, error}. */
export const unsaved = new Map();

const otherTabs = new BroadcastChannel("checkworthy");
let writing = 0;

export const saving = ({ id }) => (unsaved.has(id) ? "Not saved" : writing ? "Saving…" : "Saved on this device");

/** Once a write has failed, a review's changes wait for `saveAgain`: marks are of no use without their review. */
async function store(review, changes, write) {
  const waiting = unsaved.get(review.id);
  if (waiting) {
    waiting.changes = waiting.changes.concat(changes);
    return;
  }
  writing++;
  announce();
  try {
    await write(review, changes);
  } catch (error) {
    unsaved.set(review.id, { review, error, changes: (unsaved.get(review.id)?.changes ?? []).concat(changes) });
  }
  writing--;
  announce();
}

/** Store a review's source and scoring, with `changes` to its marks. */
export async function saveReview(review, changes = []) {
  await store(review, changes, storage.putReview);
  otherTabs.postMessage({});
}

export async function saveAgain() {
  for (const { review, changes } of [...unsaved.values()]) {
    unsaved.delete(review.id);
    await saveReview(review, changes.concat(changesIn(review.marks)));
  }
}

export function saveMarks(review, changes) {
  store(review, changes, storage.putChanges);
  otherTabs.postMessage({ id: review.id, changes });
}

export const saveSettings = (review) => store(review, [], storage.putSettings);

export function rename(review, title) {
  review.source = { ...review.source, title };
  return saveReview(review);
}

const inMemory = (id) => (state.review.id === id ? state.review : unsaved.get(id)?.review);

/** Undefined if this browser has no such review. */
export const find = async (id) => inMemory(id) ?? storage.getReview(id).catch(() => undefined);

/** The heads of all reviews, newest first, and whether the browser lets the page store anything. */
export async function list() {
  const stored = await storage.getHeads().catch(() => null);
  const heads = new Map(stored?.map((head) => [head.id, head]));
  for (const [id, { review }] of unsaved) {
    heads.set(id, { ...storage.headOf(review), verdicts: [...review.marks.verdict.values()], unsaved: true });
  }
  return { heads: [...heads.values()].sort((a, b) => b.created - a.created), refused: !stored };
}

function dropFromMemory(id) {
  if (id) unsaved.delete(id);
  else unsaved.clear();
  if (!state.review.store && (!id || state.review.id === id)) show(NO_REVIEW);
  announceForgotten(id);
  announce();
}

/** Forget one review, or with null every one, in all tabs. That may make room for those that found none. */
export async function forget(id) {
  if (!(await list()).refused) await (id ? storage.deleteReview(id) : storage.deleteAll());
  otherTabs.postMessage({ id, forgotten: true });
  dropFromMemory(id);
  await saveAgain();
}

otherTabs.onmessage = ({ data: { id, changes, forgotten } }) => {
  if (forgotten) return dropFromMemory(id);
  const review = changes && inMemory(id);
  if (review) applyChanges(review.marks, changes);
  if (review === state.review) update({ marked: changes, unasked: true });
  announce();
};

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
