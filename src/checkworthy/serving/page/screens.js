// The first screen, a review, or with a desk, its list or one of its transcripts. Each has its own address.

import { $ } from "./common/dom.js";
import { TRANSCRIPTS } from "./desk/addresses.js";
import { findList } from "./desk/claims.js";
import { desk } from "./desk/member.js";
import { NO_REVIEW } from "./review/review.js";
import { show, state, update, watch } from "./review/state.js";
import { enabled } from "./service/models.js";
import { hideProblem, showProblem } from "./service/problems.js";
import * as browser from "./stores/browser.js";
import { deskStore } from "./stores/desk.js";
import { library } from "./stores/library.js";

export const addressOf = ({ id }) => `#review=${id}`;
export const isReviewing = () => !$("review").hidden;
export const isOnScreen = (review) => isReviewing() && review === state.review;

function display(review) {
  const wasReviewing = isReviewing();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("intake").hidden = Boolean(review);
  $("review").hidden = $("tools").hidden = !review;
  $("review").dataset.store = review?.store ? "desk" : "browser";
  document.body.classList.toggle("reviewing", Boolean(review));
  // Browsers keep titles in their history, where forgetting a review could not reach a file's name.
  document.title = review ? "Review · Checkworthy" : "Checkworthy";
  if (review && review !== state.review) show(review);
  // What is of the desk is fetched anew each time, so none of it stays behind.
  if (!review && state.review.store) show(NO_REVIEW);
  update({ screen: review ? "review" : "intake" });
  if (review || wasReviewing) $(review ? "title" : "welcome").focus({ preventScroll: true });
}

function leaveAddress() {
  history.replaceState(null, "", location.pathname + location.search + (desk.entered ? TRANSCRIPTS : ""));
  display(null);
}

export function goTo(review) {
  history.pushState(null, "", addressOf(review));
  display(review);
}

/** Null for the first screen, and undefined for a review that is not there. */
async function reviewAt(address) {
  const { review, transcript, at, transcripts, claims, ...filters } = Object.fromEntries(
    new URLSearchParams(address.slice(1)),
  );
  if (review) return browser.find(review);
  if (!desk.entered || transcripts !== undefined) return null;
  if (!transcript) return findList(filters);
  const found = await deskStore.find(transcript);
  if (found && at) found.settings = { ...found.settings, open: Number(at) };
  return found;
}

export async function followAddress() {
  const address = location.hash;
  try {
    const review = await reviewAt(address);
    if (address !== location.hash) return;
    if (review !== undefined) return display(review);
    leaveAddress();
    const missing = address.startsWith("#review")
      ? "That review is not on this device. To share one, export it as a review file."
      : "That transcript is not on the desk. It may have been forgotten.";
    showProblem(new Error(missing));
  } catch (error) {
    showProblem(error, followAddress);
  }
}

addEventListener("hashchange", () => {
  hideProblem();
  followAddress();
});

library.addEventListener("forget", () => {
  if (isReviewing() && state.review === NO_REVIEW) leaveAddress();
});

watch(["desk", "screen", "enabled"], () => {
  document.body.classList.toggle("at-desk", desk.entered);
  $("sign-in").hidden = !enabled.desk || desk.entered || isReviewing();
  $("member").textContent = desk.member;
  $("member").hidden = !desk.member;
  const listing = isReviewing() && state.list === "desk";
  $("to-claims").ariaCurrent = listing ? "page" : null;
  $("to-transcripts").ariaCurrent = isReviewing() ? null : "page";
});
