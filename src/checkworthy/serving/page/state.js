// What the page shows. Views call `update`, and redraw when a key that they `watch` has changed.

export const state = {
  /** The scored transcript: source, title, model, its own threshold, sentences in spoken order and by rank. */
  doc: null,
  threshold: 0.5,
  query: "",
  /** The speakers chosen, null standing for an unknown one. Empty means everyone. */
  speakers: new Set(),
  /** The flagged sentences that pass the filters, by rank. */
  claims: [],
  open: null,
  /** Where the open sentence's explanation stands: {} while it is awaited or present, or {error}. */
  explaining: {},
  /** The pane that a narrow screen shows. */
  view: "claims",
};

const watchers = [];
let terms = "";

/** Letter case, accents, spacing and the shape of an apostrophe do not matter to the word filter. */
const fold = (text) =>
  text.normalize("NFKD").replace(/\p{Mn}/gu, "").replace(/[‘’]/g, "'").replace(/\s+/g, " ").toLowerCase();

export const isFlagged = (sentence) => sentence.score >= state.threshold;
export const hasWords = (sentence) => !terms || (sentence.folded ??= fold(sentence.text)).includes(terms);
export const matches = (sentence) => (!state.speakers.size || state.speakers.has(sentence.speaker)) && hasWords(sentence);
export const isFiltered = () => Boolean(terms || state.speakers.size);

/** Empty for a transcript that names nobody, where saying so on every line would be noise. */
export const speakerName = (speaker) => speaker ?? (state.doc.hasSpeakers ? "Speaker unknown" : "");

export function watch(keys, redraw) {
  watchers.push([keys, redraw]);
}

export function update(patch) {
  Object.assign(state, patch);
  const changed = new Set(Object.keys(patch));
  if (["doc", "threshold", "query", "speakers"].some((key) => changed.has(key))) {
    terms = fold(state.query).trim();
    state.claims = state.doc.ranked.filter((sentence) => isFlagged(sentence) && matches(sentence));
    changed.add("claims");
  }
  for (const [keys, redraw] of watchers) {
    if (keys.some((key) => changed.has(key))) redraw(changed);
  }
}

/** Show a reply of /v1/transcripts. The filters stay when another model has scored the same source. */
export function show(source, { model, threshold, results }) {
  const sentences = results.map((result, at) => ({ ...result, at, result }));
  const ranked = sentences.toSorted((a, b) => b.score - a.score);
  ranked.forEach((sentence, place) => (sentence.rank = place + 1));
  const present = new Set(sentences.map((sentence) => sentence.speaker));
  const hasSpeakers = sentences.some((sentence) => sentence.speaker);
  const same = source === state.doc?.source;
  update({
    doc: { source, title: source.file?.name ?? "Pasted text", model, threshold, sentences, ranked, hasSpeakers },
    threshold,
    query: same ? state.query : "",
    speakers: new Set(same ? [...state.speakers].filter((speaker) => present.has(speaker)) : []),
    open: null,
    view: "claims",
  });
}
