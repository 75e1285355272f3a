// What the page shows. Views call `update`, and redraw when a key that they `watch` has changed.

import { CLAIM_FIELDS, DISPUTES, disputed, NO_REVIEW } from "./review.js";
import { hasWords, patternFor } from "./search.js";
import { layOut, nameSpeakers } from "./sentences.js";

export const PAGE_OF_CLAIMS = 100;

/** The keys that a review remembers, beside the threshold and the open sentence. */
export const SETTINGS = {
  /** One of `LISTS`. */
  list: "shortlist",
  top: 15,
  query: "",
  /** The names of the speakers who are left out. */
  leftOut: [],
  /** Whether the flagged list goes on below the threshold. */
  below: false,
  /** How many of the listed claims are drawn. */
  limit: PAGE_OF_CLAIMS,
};

export const state = {
  ...SETTINGS,
  review: NO_REVIEW,
  /** The review's scoring, as `layOut` gives it. */
  doc: null,
  threshold: 0.5,
  pattern: null,
  /** What the chosen list holds after the filters, in its order. */
  claims: [],
  /** Those of `claims` that came while the list was on the screen. They stand at its end until it is sorted again. */
  arrived: new Set(),
  open: null,
  /** The latest changes to the review's marks. */
  marked: [],
  /** Sentences about which the service has just told more. */
  enriched: [],
  /** Whether an open claim shows weights and other figures. */
  technical: false,
  /** The pane that a narrow screen shows: "claims" or "transcript". */
  view: "claims",
};

const watchers = [];
const COVERING = CLAIM_FIELDS.flatMap((field) => [field, disputed(field)]);
/** For each mark that covers a claim's repeats: by claim, a sentence that has it. */
let holders = {};

export const ownMark = (field, { index }) => state.review.marks[field].get(index);

/** The sentence whose mark counts for this one: itself, or else another time that the claim was said. */
export const holderOf = (field, sentence) =>
  ownMark(field, sentence) === undefined ? holders[field]?.get(sentence.group) : sentence;

export const markOf = (field, sentence) => ownMark(field, holderOf(field, sentence) ?? sentence);
export const isKept = (sentence) => markOf("verdict", sentence) === "kept";
/** Where several models gave the scores, each flags by its own threshold until the user sets one. */
export const isFlagged = ({ score, result }) =>
  result.model && state.threshold === state.doc.threshold ? result.flagged : score >= state.threshold;
export const isFiltered = () => Boolean(state.pattern || state.leftOut.length);

/** Empty for a transcript that names nobody, where saying so on every line would be noise. */
export const speakerName = (speaker) => speaker || (state.doc.hasSpeakers ? "Speaker unknown" : "");

/** Each once, in the words in which it was kept, and in the shortlist's order. */
export function keptClaims() {
  const { groups, ranked } = state.doc;
  const kept = (sentence) => ownMark("verdict", sentence) === "kept";
  return [...new Set([...groups.flat().filter(kept), ...ranked.filter(kept)])];
}

/** The service's claims in its order, cut to `top`. Where a claim's best wording is filtered out, a repeat stands in. */
function shortlist() {
  const { doc, threshold, top } = state;
  const wanted = (sentence) => sentence.passes && (threshold <= doc.threshold || isFlagged(sentence));
  const claims = doc.groups.map((group) => group.find(wanted)).filter(Boolean);
  const newlyFlagged = (sentence) => !sentence.group && sentence.passes && isFlagged(sentence);
  return (claims.length < top ? claims.concat(doc.ranked.filter(newlyFlagged)) : claims).slice(0, top);
}

/** A speaker may be in dispute for a whole transcript. That is listed once. */
function disputes() {
  const { marks } = state.review;
  const key = (mark, index, answers) => JSON.stringify([mark === disputed("speaker") || index, answers]);
  const all = DISPUTES.flatMap((mark) => [...marks[mark]].map(([at, answers]) => [key(mark, at, answers), at]));
  return [...new Set(new Map(all.reverse()).values())].sort((a, b) => a - b).map((at) => state.doc.sentences[at]);
}

export const LISTS = {
  shortlist,
  flagged: () => state.doc.ranked.filter((sentence) => sentence.passes && (state.below || isFlagged(sentence))),
  kept: () => keptClaims().filter(({ passes }) => passes),
  disputed: disputes,
  /** The desk's list, which comes filtered and sorted. */
  desk: () => state.doc.sentences,
};

export function watch(keys, redraw) {
  watchers.push([keys, redraw]);
}

/**
 * Beside the keys of `patch`, watchers hear of "verdicts", "speakers", "filters" and "claims".
 * `grown` says that the scoring has more in it. `unasked` says that the change is not this user's: no claim then
 * leaves the list or its place.
 */
export function update({ unasked, ...patch }) {
  Object.assign(state, patch);
  const changed = new Set(Object.keys(patch));
  const any = (...keys) => keys.some((key) => changed.has(key));
  const marked = (wanted) => any("doc") || patch.marked?.some(([field]) => field.endsWith(wanted));
  if (any("grown")) Object.assign(state.doc, layOut(state.review.scoring, state.doc));
  if (any("doc", "grown", "marked")) findHolders();
  if (marked("verdict")) changed.add("verdicts");
  if (marked("speaker")) changed.add("speakers");
  if (any("speakers", "grown")) renameSpeakers(any("doc", "grown"));
  if (any("speakers", "grown", "query", "leftOut")) {
    applyFilters();
    changed.add("filters");
  }
  if (any("filters", "threshold", "list", "top", "below") || (any("verdicts") && state.list === "kept")) {
    listClaims(unasked);
    changed.add("claims");
  }
  for (const [keys, redraw] of watchers) if (any(...keys)) redraw(changed);
}

function findHolders() {
  const held = (field) => [...state.review.marks[field].keys()].map((index) => state.doc.sentences[index]);
  const byClaim = (sentences) => new Map(sentences.filter(({ group }) => group).map((one) => [one.group, one]));
  holders = Object.fromEntries(COVERING.map((field) => [field, byClaim(held(field))]));
}

/** A speaker who is left out stays so under a new name. One who is shown stays so, if nobody else would be. */
function renameSpeakers(afresh) {
  const { doc, review } = state;
  const [known, before] = [doc.speakers, doc.sentences.map(({ speaker }) => speaker)];
  nameSpeakers(doc, review.marks);
  if (afresh || !state.leftOut.length) return;
  const leftOut = new Set(state.leftOut);
  const renamed = doc.sentences.filter(({ speaker }, at) => speaker !== before[at]);
  for (const { speaker, index } of renamed) if (!known.has(speaker) && leftOut.has(before[index])) leftOut.add(speaker);
  if ([...doc.speakers].every((speaker) => leftOut.has(speaker))) {
    for (const { speaker, index } of renamed) if (!leftOut.has(before[index])) leftOut.delete(speaker);
  }
  state.leftOut = [...leftOut];
}

function applyFilters() {
  state.leftOut = state.leftOut.filter((speaker) => state.doc.speakers.has(speaker));
  state.pattern = patternFor(state.query);
  state.below &&= isFiltered();
  const leftOut = new Set(state.leftOut);
  for (const sentence of state.doc.sentences) {
    sentence.passes = !leftOut.has(sentence.speaker) && hasWords(sentence, state.pattern);
  }
}

function listClaims(unasked) {
  const claims = LISTS[state.list]();
  if (!unasked) return Object.assign(state, { claims, arrived: new Set() });
  const claimOf = (sentence) => (state.list !== "flagged" && sentence.group) || sentence;
  const listed = new Set(state.claims.map(claimOf));
  const fresh = claims.filter((sentence) => !listed.has(claimOf(sentence)));
  Object.assign(state, { claims: state.claims.concat(fresh), arrived: new Set([...state.arrived, ...fresh]) });
}

/** Show a review as it was last seen. A threshold holds only for the model that it was set for. */
export function show(review) {
  const doc = layOut(review.scoring);
  const { model, threshold, open, ...settings } = review.settings;
  update({
    ...SETTINGS,
    ...settings,
    review,
    doc,
    threshold: (model === doc.model ? threshold : null) ?? doc.threshold,
    open: doc.sentences[open] ?? null,
    view: "claims",
  });
}

export function currentSettings() {
  const chosen = Object.fromEntries(Object.keys(SETTINGS).map((key) => [key, state[key]]));
  return { ...chosen, model: state.doc.model, threshold: state.threshold, open: state.open?.index };
}
