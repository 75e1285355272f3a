// A review is one source with its own bytes and options, the scoring made from them, and the user's marks on it.
//
//   source   {name, title, bytes, options}: all that is needed to score it again
//   scoring  {model, threshold, notice, language, sentences, entries, more_claims, contexts, post_starts}
//   marks    for each of FIELDS and DISPUTES, a Map from a sentence's index to its value; and `times`, when each was set
//   settings the filters and the open sentence, as last seen

/** These belong to a claim, and so cover its repeats. */
export const CLAIM_FIELDS = ["verdict", "assignee", "note"];
export const FIELDS = [...CLAIM_FIELDS, "speaker"];

/** The mark that holds the [{value, from}] between which somebody has yet to choose. */
export const disputed = (field) => `disputed ${field}`;
export const DISPUTES = FIELDS.map(disputed);

/** `changes` are [field, index, value, time], where a null value takes the mark away. Old marks have no time. */
export function applyChanges(marks, changes) {
  for (const [field, index, value, time] of changes) {
    if (value === null) marks[field].delete(index);
    else marks[field].set(index, value);
    marks.times.set(`${field} ${index}`, time);
  }
  return marks;
}

export const marksFrom = (changes) =>
  applyChanges(Object.fromEntries([...FIELDS, ...DISPUTES, "times"].map((field) => [field, new Map()])), changes);

export const changesIn = (marks, fields = [...FIELDS, ...DISPUTES]) =>
  fields.flatMap((field) =>
    [...marks[field]].map(([index, value]) => {
      const time = marks.times.get(`${field} ${index}`);
      return time ? [field, index, value, time] : [field, index, value];
    }),
  );

export const titleOf = ({ source }) => source.title || source.name;

export function newReview(source, scoring, changes = [], settings = {}) {
  // randomUUID is missing on plain HTTP beyond localhost.
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  return { id, created: Date.now(), source, scoring, marks: marksFrom(changes), settings };
}

export const NO_SCORING = {
  model: "",
  threshold: 0.5,
  sentences: [],
  entries: [],
  more_claims: [],
  contexts: [],
  post_starts: [],
};

/** Stands in while no review is open, so that no view holds text. */
export const NO_REVIEW = newReview({ name: "", bytes: new ArrayBuffer(0), options: {} }, NO_SCORING);

/** What is kept of a reply from /v1/shortlist. Entries point to sentences, so a corrected speaker shows everywhere. */
export function scoringFrom(reply) {
  const { model, threshold, language, transcript, results, more_claims, contexts, post_starts } = reply;
  const notice = [reply.left_out, reply.notice].filter(Boolean).join(" ") || undefined;
  const indexes = (mentions) => (mentions ?? []).map(({ index }) => index);
  const entries = results.map(({ index, quote, context, repeats, fact_checks, closest_fact_checks }) => ({
    index,
    quote,
    before: indexes(context.before),
    after: indexes(context.after),
    repeats: indexes(repeats),
    fact_checks,
    closest_fact_checks,
  }));
  // An entry's priority also counts what the entries above it cover.
  for (const { index, priority } of results) transcript[index].priority = priority;
  return { model, threshold, notice, language, sentences: transcript, entries, more_claims, contexts, post_starts };
}

/** A scoring that was stored without `contexts` and `more_claims` gets plain neighbours, and claims without repeats. */
export function completed(scoring) {
  if (scoring.contexts && scoring.more_claims) return scoring;
  const { sentences, entries, post_starts } = scoring;
  const breaks = new Set([0, ...post_starts, sentences.length]);
  const contexts = sentences.map((_, at) => [breaks.has(at) ? [] : [at - 1], breaks.has(at + 1) ? [] : [at + 1]]);
  for (const { index, before, after } of entries) contexts[index] = [before, after];
  const listed = new Set(entries.flatMap(({ index, repeats }) => [index, ...repeats]));
  const more_claims = sentences
    .filter(({ index, flagged }) => flagged && !listed.has(index))
    .sort((a, b) => (b.priority ?? b.score) - (a.priority ?? a.score))
    .map(({ index }) => [index]);
  return { ...scoring, contexts, more_claims };
}

/** Each claim, best first, as the indexes of the times that it was said, with its best wording first. */
export const claimsIn = ({ entries, more_claims }) => [
  ...entries.map(({ index, repeats }) => [index, ...repeats]),
  ...more_claims,
];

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
    .map((change) => change.with(1, moved[change[1]]))
    .filter(([, index]) => index !== undefined);
}
