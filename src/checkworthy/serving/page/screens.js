// The first screen or a review. Each has its own address, so Back, Forward and reload work.

import { $ } from "./common/dom.js";
import { show, state, update } from "./review/state.js";
import { hideProblem, showProblem } from "./service/problems.js";
import { find } from "./stores/browser.js";
import { library } from "./stores/library.js";

const idInAddress = () => new URLSearchParams(location.hash.slice(1)).get("review");

export const addressOf = ({ id }) => `#review=${id}`;
export const isReviewing = () => !$("review").hidden;
export const isOnScreen = (review) => isReviewing() && review === state.review;

function display(review) {
  const wasReviewing = isReviewing();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("intake").hidden = Boolean(review);
  $("review").hidden = $("tools").hidden = !review;
  document.body.classList.toggle("reviewing", Boolean(review));
  // Browsers keep titles in their history, where forgetting a review could not reach a file's name.
  document.title = review ? "Review · Checkworthy" : "Checkworthy";
  if (review && review !== state.review) show(review);
  update({ screen: review ? "review" : "intake" });
  if (review || wasReviewing) $(review ? "title" : "welcome").focus({ preventScroll: true });
}

function leaveAddress() {
  history.replaceState(null, "", location.pathname + location.search);
  display(null);
}

export function goTo(review) {
  history.pushState(null, "", addressOf(review));
  display(review);
}

export async function followAddress() {
  const id = idInAddress();
  const review = id && (await find(id));
  if (id !== idInAddress()) return;
  if (!id || review) return display(review);
  leaveAddress();
  showProblem(new Error("That review is not on this device. To share one, export it as a review file."));
}

addEventListener("hashchange", () => {
  hideProblem();
  followAddress();
});

library.addEventListener("forget", () => {
  if (isReviewing() && state.review.id !== idInAddress()) leaveAddress();
});
