// Where a review is kept: in this browser, or on the desk. Both stores have:
//
//   list()                     {heads}: the little that a list of reviews shows, newest first
//   find(id)                   the review, or undefined
//   saveMarks(review, changes) after they have been applied to it
//   saveSettings(review)
//   rename(review, title)
//   forget(id)
//   saving(review)             a few words on whether the work is safe

import { applyChanges } from "../review/review.js";
import { currentSettings, SETTINGS, state, update, watch } from "../review/state.js";
import * as browser from "./browser.js";

export const storeOf = (review) => review.store ?? browser;

/** Change the open review's marks. `changes` are [field, index, value]. */
export function mark(changes) {
  const { review } = state;
  const timed = changes.map((change) => [...change, Date.now()]);
  applyChanges(review.marks, timed);
  storeOf(review).saveMarks(review, timed);
  update({ marked: timed });
}

watch([...Object.keys(SETTINGS), "threshold", "open"], (changed) => {
  if (changed.has("doc")) return;
  state.review.settings = currentSettings();
  storeOf(state.review).saveSettings(state.review);
});
