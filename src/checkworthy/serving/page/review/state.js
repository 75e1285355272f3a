// What the page shows. Views call `update`, and redraw when a key that they `watch` has changed.

import { NO_REVIEW } from "./review.js";
import { hasWords, patternFor } from "./search.js";
import { layOut, nameSpeakers, shortlist } from "./sentences.js";

export const PAGE_OF_CLAIMS = 100;

/** The keys that a review remembers, beside the threshold and the open sentence. */
export const SETTINGS = {
  /** "shortlist", "flagged" or "kept". */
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

export const markOf = (field, { index }) => state.review.marks[field].get(index);
export const isKept = (sentence) => markOf("verdict", sentence) === "kept";
export const isFlagged = (sentence) => sentence.score >= state.threshold;
export const isFiltered = () => Boolean(state.pattern || state.leftOut.length);

/** Empty for a transcript that names nobody, where saying so on every line would be noise. */
export const speakerName = (speaker) => speaker || (state.doc.hasSpeakers ? "Speaker unknown" : "");

export const keptClaims = () => state.doc.sentences.filter(isKept).sort((a, b) => b.priority - a.priority);

export const LISTS = {
  shortlist: () => shortlist(state.doc, ({ passes }) => passes, state.top),
  flagged: () => state.doc.ranked.filter((sentence) => sentence.passes && (state.below || isFlagged(sentence))),
  kept: () => keptClaims().filter(({ passes }) => passes),
};

export function watch(keys, redraw) {
  watchers.push([keys, redraw]);
}

/** Beside the keys of `patch`, watchers hear of "verdicts", "speakers", "filters" and "claims". */
export function update(patch) {
  Object.assign(state, patch);
  const changed = new Set(Object.keys(patch));
  const any = (...keys) => keys.some((key) => changed.has(key));
  const marked = (wanted) => any("doc") || patch.marked?.some(([field]) => field === wanted);
  if (marked("verdict")) changed.add("verdicts");
  if (marked("speaker")) {
    nameSpeakers(state.doc, state.review.marks.speaker);
    changed.add("speakers");
  }
  if (any("speakers", "query", "leftOut")) {
    applyFilters();
    changed.add("filters");
  }
  if (any("filters", "threshold", "list", "top", "below") || (any("verdicts") && state.list === "kept")) {
    state.claims = LISTS[state.list]();
    changed.add("claims");
  }
  for (const [keys, redraw] of watchers) if (any(...keys)) redraw(changed);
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
