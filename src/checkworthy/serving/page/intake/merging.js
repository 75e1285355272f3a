// Puts colleagues' reviews of one transcript together, in the browser alone.

import { button } from "../common/dom.js";
import { say } from "../common/notices.js";
import { counted, listed } from "../common/wording.js";
import { isReviewFile, readReview, SUFFIX } from "../files/review-file.js";
import { isSameTranscript, merge } from "../review/merge.js";
import { changesIn } from "../review/review.js";
import { LISTS } from "../review/state.js";
import { goTo } from "../screens.js";
import { attempt } from "../service/problems.js";
import * as browser from "../stores/browser.js";

const nameOf = ({ name }) => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : name);

/** The parts stay as they are. Colleagues' files often share a name, so those are numbered. */
function openMerged(parts) {
  const shared = (name) => parts.filter(([other]) => other === name).length > 1;
  const { review, unplaced } = merge(parts.map(([name, one], at) => [shared(name) ? `${name} ${at + 1}` : name, one]));
  browser.saveReview(review, changesIn(review.marks));
  goTo(review);
  const left = LISTS.disputed().length;
  const outcome = left ? `They disagree on ${counted(left, "claim")}.` : "They agree.";
  const lost = unplaced
    ? ` They read the file differently, so ${counted(unplaced, "mark")} found no sentence and stayed behind.`
    : "";
  say(`${counted(parts.length, "review")} merged into a new one. ${outcome}${lost}`);
}

export function mergeFiles(files) {
  return attempt({ lane: "open", label: "Merging…", retry: () => mergeFiles(files) }, async (signal) => {
    if (!(await Promise.all(files.map(isReviewFile))).every(Boolean))
      throw new Error("Bring one file at a time, or several review files to merge.");
    const reviews = await Promise.all(files.map(readReview));
    const others = files.filter((_, at) => !isSameTranscript(reviews[0], reviews[at])).map(({ name }) => name);
    if (others.length)
      throw new Error(`${listed(others)} cannot be merged with ${files[0].name}, which is of another transcript.`);
    signal.throwIfAborted();
    openMerged(reviews.map((review, at) => [nameOf(files[at]), review]));
  });
}

/** After a colleague's file has been opened: offer to merge it with the user's latest review of that transcript. */
export async function offerMerge(review, file) {
  const { heads } = await browser.list();
  for (const { id, sentences } of heads) {
    const own = id !== review.id && sentences === review.scoring.sentences.length && (await browser.find(id));
    if (!own || !changesIn(own.marks).length || !isSameTranscript(own, review)) continue;
    const onclick = () =>
      openMerged([
        ["yours", own],
        [nameOf(file), review],
      ]);
    return say("You have a review of this transcript too.", button("Merge the two", { onclick }));
  }
}
