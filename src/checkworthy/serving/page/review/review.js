// A review is one source with its own bytes and options, the scoring made from them, and the user's marks on it.
//
//   source   {name, bytes, options}: all that is needed to score it again
//   scoring  {model, threshold, notice, sentences, entries, post_starts}
//   marks    for each of FIELDS, a Map from a sentence's index to the user's value
//   settings the filters and the open sentence, as last seen

export const FIELDS = ["verdict", "assignee", "note", "speaker"];

/** `changes` are [field, index, value], where a null value takes the mark away. */
export function applyChanges(marks, changes) {
  for (const [field, index, value] of changes) {
    if (value === null) marks[field].delete(index);
    else marks[field].set(index, value);
  }
  return marks;
}

export const marksFrom = (changes) =>
  applyChanges(Object.fromEntries(FIELDS.map((field) => [field, new Map()])), changes);
export const changesIn = (marks) => FIELDS.flatMap((field) => [...marks[field]].map((mark) => [field, ...mark]));

export function newReview(source, scoring, changes = [], settings = {}) {
  // randomUUID is missing on plain HTTP beyond localhost.
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  return { id, created: Date.now(), source, scoring, marks: marksFrom(changes), settings };
}

/** Stands in while no review is open, so that no view holds text. */
export const NO_REVIEW = newReview(
  { name: "", bytes: new ArrayBuffer(0), options: {} },
  { model: "", threshold: 0.5, sentences: [], entries: [], post_starts: [] },
);

/** What is kept of a reply from /v1/shortlist. Entries point to sentences, so a corrected speaker shows everywhere. */
export function scoringFrom({ model, threshold, notice, transcript, results, post_starts }) {
  const indexes = (mentions) => (mentions ?? []).map(({ index }) => index);
  const entries = results.map(({ index, quote, context, repeats, fact_checks }) => ({
    index,
    quote,
    before: indexes(context.before),
    after: indexes(context.after),
    repeats: indexes(repeats),
    fact_checks,
  }));
  // An entry's priority also counts its likeness to earlier fact-checks.
  for (const { index, priority } of results) transcript[index].priority = priority;
  return { model, threshold, notice, sentences: transcript, entries, post_starts };
}

export function readAlike({ sentences: one }, { sentences: other }) {
  return (
    one.length === other.length &&
    one.every(({ text, speaker }, at) => text === other[at].text && speaker === other[at].speaker)
  );
}

/** A review's marks as changes for another reading of its source: the nth sentence with a text gets those of the nth. */
export function carriedOver({ scoring, marks }, { sentences }) {
  const byText = Map.groupBy(sentences.toReversed(), ({ text }) => text);
  const moved = scoring.sentences.map(({ text }) => byText.get(text)?.pop()?.index);
  return changesIn(marks)
    .map(([field, index, value]) => [field, moved[index], value])
    .filter(([, index]) => index !== undefined);
}
