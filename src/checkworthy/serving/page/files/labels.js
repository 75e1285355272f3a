// Decisions as a file that `checkworthy train` reads. It is JSON Lines, where no text needs altering to stay text.

/** Kept is 1 and dismissed is 0. A text appears once, as the latest review decided it. */
export function labelsFile(reviews) {
  const labels = new Map();
  for (const { scoring, marks } of reviews) {
    const own = new Map();
    for (const [index, verdict] of marks.verdict) {
      const { text } = scoring.sentences[index];
      // Of a claim that was said twice, a desk keeps one and dismisses the other. It is still worth checking.
      if (text.trim()) own.set(text, Number(verdict === "kept" || own.get(text) === 1));
    }
    for (const [text, label] of own) labels.set(text, label);
  }
  const lines = [...labels].map(([text, label]) => `${JSON.stringify({ text, label })}\n`);
  return new Blob(lines, { type: "application/x-ndjson" });
}
