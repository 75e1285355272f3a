// Saves the user's work as it is done, tells other tabs of it, and holds in memory what the browser would not store.

import { applyChanges, changesIn, NO_REVIEW } from "../review/review.js";
import { currentSettings, SETTINGS, show, state, update, watch } from "../review/state.js";
import * as storage from "./indexed-db.js";

/** Fires "change" when the list of reviews or the state of saving has changed, and "forget" with an id or null. */
export const library = new EventTarget();

/** By id, each review whose stored copy is missing or behind: {review, changes, error}. */
export const unsaved = new Map();

const otherTabs = new BroadcastChannel("checkworthy");
let writing = 0;

const announce = () => library.dispatchEvent(new Event("change"));
export const isSaving = () => writing > 0;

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

/** Change the open review's marks: here, in storage and in other tabs. */
export function mark(changes) {
  const { review } = state;
  applyChanges(review.marks, changes);
  store(review, changes, storage.putChanges);
  otherTabs.postMessage({ id: review.id, changes });
  update({ marked: changes });
}

watch([...Object.keys(SETTINGS), "threshold", "open"], (changed) => {
  if (changed.has("doc")) return;
  state.review.settings = currentSettings();
  store(state.review, [], storage.putSettings);
});

const inMemory = (id) => (state.review.id === id ? state.review : unsaved.get(id)?.review);

/** Undefined if this browser has no such review. */
export const findReview = async (id) => inMemory(id) ?? storage.getReview(id).catch(() => undefined);

/** The heads of all reviews, newest first, and whether the browser lets the page store anything. */
export async function listReviews() {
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
  if (!id || state.review.id === id) show(NO_REVIEW);
  library.dispatchEvent(new CustomEvent("forget", { detail: id }));
  announce();
}

/** Forget one review, or with null every one, in all tabs. That may make room for those that found none. */
export async function forget(id) {
  if (!(await listReviews()).refused) await (id ? storage.deleteReview(id) : storage.deleteAll());
  otherTabs.postMessage({ id, forgotten: true });
  dropFromMemory(id);
  await saveAgain();
}

otherTabs.onmessage = ({ data: { id, changes, forgotten } }) => {
  if (forgotten) return dropFromMemory(id);
  const review = changes && inMemory(id);
  if (review) applyChanges(review.marks, changes);
  if (review === state.review) update({ marked: changes });
  announce();
};

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
