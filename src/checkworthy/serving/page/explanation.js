// Fetches the open sentence's explanation, and turns one into shaded words.

import { explainText } from "./api.js";
import { el } from "./dom.js";
import { showProblem } from "./notices.js";
import { state, update, watch } from "./state.js";

/** Milliseconds to wait, so that a held key or a moving slider does not send a request for every step. */
const PAUSE = 150;

let timer;
let running;

/** What is known of a sentence. Weights hold at any threshold, but a reduction only at the one it was made for. */
export function explanationOf({ explained }) {
  if (!explained) return {};
  const { attributions, completeness_error, reduced, threshold } = explained;
  return { attributions, completeness_error, ...(threshold === state.threshold && { reduced }) };
}

export function requestExplanation() {
  const { open, doc, threshold } = state;
  clearTimeout(timer);
  running?.abort();
  state.explaining = {};
  if (!open || explanationOf(open).reduced) return;
  const { signal } = (running = new AbortController());
  timer = setTimeout(async () => {
    try {
      open.explained = { ...(await explainText(open.text, doc.model, threshold, signal)), threshold };
      update({ explaining: {} });
    } catch (error) {
      if (signal.aborted) return;
      update({ explaining: { error: error.message } });
      if (error.status === 401) showProblem(error, requestExplanation);
    }
  }, PAUSE);
}

watch(["open", "threshold"], requestExplanation);

/** Each word with its share of the heaviest weight, and a level from -1 to 3. */
export function graded(attributions = []) {
  const heaviest = attributions.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0) || 1;
  return attributions.map((word) => {
    const share = word.weight / heaviest;
    return { ...word, share, level: share <= -0.25 ? -1 : [0.15, 0.4, 0.7].filter((step) => share >= step).length };
  });
}

export const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;

/** The text as runs of code points, which is what offsets count, cut wherever `valueAt` changes. */
function runs(letters, valueAt, from = 0) {
  const found = [];
  letters.forEach((letter, nth) => {
    const value = valueAt(from + nth);
    if (!found.length || found.at(-1).value !== value) found.push({ value, start: from + nth, letters: [] });
    found.at(-1).letters.push(letter);
  });
  return found;
}

const keptRuns = (text, reduced) =>
  runs([...text], (at) => Boolean(reduced?.spans.some(([start, end]) => start <= at && at < end)));

export function shadedWords(text, { attributions, reduced }) {
  const wordAt = [];
  for (const word of graded(attributions)) {
    for (let at = word.start; at < word.end; at++) wordAt[at] = word;
  }
  const shade = ({ value: word, letters }) =>
    word
      ? el("span", { className: `word level${word.level}`, title: signed(word.weight) }, letters.join(""))
      : letters.join("");
  return keptRuns(text, reduced).flatMap(({ value: kept, start, letters }) => {
    const nodes = runs(letters, (at) => wordAt[at], start).map(shade);
    return kept ? el("u", { className: "kept" }, ...nodes) : nodes;
  });
}

/** The reduced text with its gaps shown, so that nobody takes it for a quotation. */
export function excerpt(text, reduced) {
  const parts = keptRuns(text, reduced).map(({ value: kept, letters }) => {
    const part = letters.join("");
    return kept || !/[\p{L}\p{N}]/u.test(part) ? part : " … ";
  });
  return parts.join("").trim();
}
