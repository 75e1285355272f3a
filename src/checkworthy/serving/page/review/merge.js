// Several reviews of one transcript as one. Where they disagree, the field stays empty and all their answers are kept.

import { MOST_CHARACTERS } from "./claim-fields.js";
import { carriedOver, changesIn, claimsIn, disputed, FIELDS, newReview } from "./review.js";

const fieldOf = (mark) => FIELDS.find((field) => mark === field || mark === disputed(field));

/** The same file, or the same sentences out of another. */
export function isSameTranscript(one, other) {
  const same = (a, b) => a.length === b.length && a.every((item, at) => item === b[at]);
  const texts = ({ scoring }) => scoring.sentences.map(({ text }) => text);
  const bytes = ({ source }) => new Uint8Array(source.bytes);
  return same(texts(one), texts(other)) || (bytes(one).length > 0 && same(bytes(one), bytes(other)));
}

/** One answer for each value, with everybody who gave it. Names that differ only in case or spacing are one. */
function distinct(field, answers) {
  const key = ({ value }) => (field === "assignee" ? value.trim().toLowerCase() : value.trim());
  return [...Map.groupBy(answers, key).values()].map((same) => ({
    value: same[0].value,
    from: [...new Set(same.map(({ from }) => from))].join(", "),
    time: Math.max(...same.map(({ time }) => time ?? 0)),
  }));
}

function settled(field, index, answers) {
  if (answers.length === 1) return [field, index, answers[0].value, answers[0].time];
  if (field === "note") {
    // Two notes are no quarrel. One that another has grown from says nothing more.
    const notes = answers.map(({ value }) => value);
    const all = notes.filter((note) => !notes.some((other) => other !== note && other.includes(note))).join("\n");
    if (all.length <= MOST_CHARACTERS.note) return [field, index, all];
  }
  return [disputed(field), index, answers.map(({ value, from }) => ({ value, from }))];
}

/**
 * `parts` are [name, review]. The new review has the first one's scoring.
 * `unplaced` counts the marks on sentences that it lacks, because another review read the file otherwise.
 */
export function merge(parts) {
  const [[, { source, scoring }]] = parts;
  const claimOf = new Map(claimsIn(scoring).flatMap((said) => said.map((index) => [index, said[0]])));
  /** Colleagues may each have marked another time that a claim was said. All go to the first that is met. */
  const places = new Map();
  const answers = [];
  let unplaced = 0;
  for (const [from, review] of parts) {
    const changes = carriedOver(review, scoring);
    unplaced += changesIn(review.marks).length - changes.length;
    for (const [mark, at, value, time] of changes) {
      const field = fieldOf(mark);
      const claim = claimOf.get(at) ?? at;
      if (field !== "speaker" && !places.has(claim)) places.set(claim, at);
      const index = field === "speaker" ? at : places.get(claim);
      for (const answer of mark === field ? [{ value, from, time }] : value) answers.push({ ...answer, field, index });
    }
  }
  const changes = [...Map.groupBy(answers, ({ field, index }) => `${field} ${index}`).values()].map((given) => {
    const [{ field, index }] = given;
    return settled(field, index, distinct(field, given));
  });
  const agreed = changes.every(([mark]) => FIELDS.includes(mark));
  return { review: newReview(source, scoring, changes, agreed ? {} : { list: "disputed" }), unplaced };
}
