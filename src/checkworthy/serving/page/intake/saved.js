// The list of reviews on the first screen, and whether the work is safely stored.

import { $, button, download, el, fill } from "../common/dom.js";
import { counted, listed, moment, number } from "../common/wording.js";
import { chosenDay } from "../desk/transcripts.js";
import { labelsFile } from "../files/labels.js";
import { SUFFIX, writeReview } from "../files/review-file.js";
import { titleOf } from "../review/review.js";
import { state, watch } from "../review/state.js";
import { addressOf, isReviewing } from "../screens.js";
import { showProblem } from "../service/problems.js";
import { find, forget, list, saveAgain, unsaved } from "../stores/browser.js";
import { library } from "../stores/library.js";
import { storeOf } from "../stores/store.js";
import { openFile } from "./scoring.js";

async function share({ id }) {
  const review = await find(id);
  openFile(new File([await writeReview(review)], titleOf(review) + SUFFIX), {
    title: titleOf(review),
    onDesk: { date: chosenDay() },
  });
}

async function confirmAndForget(id, what) {
  if (!confirm(`Forget ${what}? The text, decisions and notes are deleted from this device. This cannot be undone.`))
    return;
  await forget(id).catch((error) => showProblem(new Error(`The browser would not delete it: ${error.message}`)));
  $("welcome").focus({ preventScroll: true });
}

function row(head) {
  const tally = ["kept", "dismissed"].map((verdict) => {
    const count = head.verdicts.filter((given) => given === verdict).length;
    return count && `${number(count)} ${verdict}`;
  });
  const facts = [
    moment(head.created),
    counted(head.sentences, "sentence"),
    head.model,
    ...tally,
    head.unsaved && "not saved",
  ];
  return el(
    "li",
    {},
    el("a", { href: addressOf(head) }, el("bdi", {}, head.name), el("small", {}, facts.filter(Boolean).join(" · "))),
    button("Add to desk", {
      className: "link for-desk",
      ariaLabel: `Add ${head.name} to the desk`,
      onclick: () => share(head),
    }),
    button("Forget", { ariaLabel: `Forget ${head.name}`, onclick: () => confirmAndForget(head.id, `“${head.name}”`) }),
  );
}

async function drawList() {
  if (isReviewing()) return;
  const { heads, refused } = await list();
  fill($("reviews"), heads.map(row));
  $("saved").hidden = !heads.length;
  $("all-labels").hidden = !heads.some(({ verdicts }) => verdicts.length);
  $("stored").hidden = refused;
  $("not-stored").hidden = !refused;
}

function drawSaving() {
  const failed = [...unsaved.values()];
  $("saving").textContent = storeOf(state.review).saving(state.review);
  $("saving").classList.toggle("unsafe", /^(Not saved|Reconnecting)/.test($("saving").textContent));
  $("unsaved").hidden = !failed.length;
  if (!failed.length) return;
  const full = failed.some(({ error }) => error.name === "QuotaExceededError");
  const text =
    `${full ? "This browser’s storage is full" : "This browser refuses to store reviews"}, so your work on ` +
    `${listed(failed.map(({ review }) => titleOf(review)))} lasts only until this tab is closed. ` +
    `Export it as a review file${full ? ", or forget an older review to make room" : ""}.`;
  if ($("unsaved-text").textContent !== text) $("unsaved-text").textContent = text;
}

function draw() {
  drawSaving();
  drawList();
}

library.addEventListener("change", draw);
watch(["screen"], draw);

$("save-again").onclick = saveAgain;
$("forget-all").onclick = () => confirmAndForget(null, "all reviews");
$("all-labels").onclick = async () => {
  const decided = (await list()).heads.filter(({ verdicts }) => verdicts.length);
  const reviews = await Promise.all(decided.map(({ id }) => find(id)));
  download(labelsFile(reviews.filter(Boolean)), "labels.jsonl");
};
