// The desk's transcripts and lists as reviews, so that the same views draw them, and their marks from its records.
//
// Beside a review's own fields they have `claims`, a Map from id to the desk's record, best first.

import { applyChanges, CLAIM_FIELDS, disputed, NO_SCORING, newReview } from "../review/review.js";
import { waitingOn } from "./edits.js";

/** What the desk knows of a claim, whichever time that it was said words it. */
const SHARED = [
  ...["version", "decision", "assignee", "note", "status", "rating", "link", "decided_by", "decided_at"],
  ...["disagreements", "similar", "times_said", "first_said", "last_said"],
];

/** The desk's name for a mark. */
export const fieldOnDesk = (field) => (field === "verdict" ? "decision" : field);

export function deskReview(store, id, name, about) {
  const source = { name, bytes: new ArrayBuffer(0), options: {} };
  const scoring = { ...NO_SCORING, sentences: [], contexts: [], ...about };
  return { ...newReview(source, scoring), id, store, claims: new Map() };
}

/** Returns the record that the review holds. One that is older than that changes nothing. */
export function takeRecord({ claims }, claim) {
  const held = claims.get(claim.id);
  if (!held || claim.version < held.version) return held;
  return Object.assign(held, Object.fromEntries(SHARED.map((field) => [field, claim[field]])));
}

function entryOf(claim, index, repeats) {
  const { quote, fact_checks, closest_fact_checks } = claim;
  return { index, quote, repeats, fact_checks, closest_fact_checks, claim };
}

/** Add claims to the end of a list. Each stands alone, as a sentence of no transcript. */
export function extendList(review, claims) {
  const { sentences } = review.scoring;
  for (const claim of claims) {
    if (takeRecord(review, claim)) continue;
    review.claims.set(claim.id, claim);
    sentences.push({ ...claim, index: sentences.length, position: claim.index });
  }
  review.scoring.entries = [...review.claims.values()].map((claim, at) => entryOf(claim, at, []));
}

/** Take in the whole of a transcript again, or with `sentences` and `claims` alone, what a live one has gained. */
export function extendTranscript(review, { sentences, claims, contexts, post_starts }) {
  const { scoring } = review;
  for (const sentence of sentences) {
    // A speaker stays as first seen, and a correction is a mark on it, which can be undone.
    const { speaker } = scoring.sentences[sentence.index] ?? sentence;
    scoring.sentences[sentence.index] = { ...sentence, speaker };
  }
  const held = claims.map((claim) => [claim.id, takeRecord(review, claim) ?? claim]);
  if (contexts) {
    Object.assign(scoring, { contexts, post_starts });
    review.claims = new Map(held);
  } else {
    const indexes = (said) => (said ?? []).map(({ index }) => index).filter((at) => at < scoring.sentences.length);
    for (const { index, context } of claims) scoring.contexts[index] = [context?.before, context?.after].map(indexes);
    review.claims = new Map([...review.claims, ...held].sort(([, a], [, b]) => b.priority - a.priority));
  }
  const said = Map.groupBy(scoring.sentences, ({ claim_id }) => claim_id);
  scoring.entries = [...review.claims.values()]
    .filter(({ id }) => said.has(id))
    .map((claim) => {
      const all = said.get(claim.id).map(({ index }) => index);
      // The sentence that worded it may have been split off since.
      if (!all.includes(claim.index))
        Object.assign(claim, claims.find(({ id }) => id === claim.id) ?? { index: all[0], quote: null });
      const others = all.filter((index) => index !== claim.index);
      return entryOf(claim, claim.index, others);
    });
}

/** A field's value and the answers in dispute, with the member's own edit on top while it is on its way. */
function standingOf(claim, field) {
  const own = waitingOn(claim.id)[field];
  const lost = claim.disagreements
    .filter((one) => one.field === field)
    .map(({ value, member }) => ({ value, from: member ?? "a colleague" }));
  if (own?.clash) {
    const answers = [
      { value: claim[field], from: own.clash },
      { value: own.value, from: "you" },
    ];
    return [own.value, answers];
  }
  if (own) return [own.value, null];
  return [claim[field], lost.length ? [{ value: claim[field], from: "now" }, ...lost] : null];
}

/** Make the marks say what the records do. Returns the changes. Sentences that are `spared` have no record yet. */
export function syncMarks({ marks, scoring }, spared = new Set()) {
  const changes = [];
  // The desk may trim what is still being typed.
  const plain = (value) => (typeof value === "string" ? value.trim() : value && JSON.stringify(value)) || null;
  const set = (field, index, value) => {
    if (plain(marks[field].get(index)) !== plain(value)) changes.push([field, index, value]);
  };
  const heads = new Set(scoring.entries.map(({ index }) => index));
  for (const field of CLAIM_FIELDS) {
    for (const { index, claim } of scoring.entries) {
      const [value, answers] = standingOf(claim, fieldOnDesk(field));
      set(field, index, value);
      set(disputed(field), index, answers);
    }
    for (const mark of [field, disputed(field)])
      for (const index of marks[mark].keys()) if (!heads.has(index) && !spared.has(index)) set(mark, index, null);
  }
  applyChanges(marks, changes);
  return changes;
}

/** Speakers that colleagues have corrected, as changes to the marks. */
export function syncSpeakers({ marks, scoring }, sentences) {
  const changes = sentences
    .map(({ index, speaker }) => [
      "speaker",
      index,
      speaker === scoring.sentences[index].speaker ? null : (speaker ?? ""),
    ])
    .filter(([, index, name]) => (marks.speaker.get(index) ?? null) !== name);
  applyChanges(marks, changes);
  return changes;
}
