// Decisions as a file that `checkworthy train` reads. It is JSON Lines, where no text needs altering to stay text.

import { changesIn } from "../review/review.js";

/** Kept is 1 and dismissed is 0. A text appears once, as it was last decided. */
export function labelsFile(reviews) {
  const decisions = reviews.flatMap(({ scoring, marks, created }) =>
    changesIn(marks, ["verdict"]).map(([, index, verdict, time]) => {
      return { text: scoring.sentences[index].text, label: Number(verdict === "kept"), time: time ?? 0, created };
    }),
  );
  // Old decisions have no time. Of those the newer review's counts, and within a review, Keep.
  decisions.sort((a, b) => a.time - b.time || a.created - b.created || a.label - b.label);
  const labels = new Map(decisions.filter(({ text }) => text.trim()).map(({ text, label }) => [text, label]));
  const lines = [...labels].map(([text, label]) => `${JSON.stringify({ text, label })}\n`);
  return new Blob(lines, { type: "application/x-ndjson" });
}
