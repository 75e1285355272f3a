// Asks the service about sentences as they come into view: why the open one was flagged, and what was checked before.

import { keptClaims, state, update, watch } from "../review/state.js";
import { explainText, matchTexts } from "../service/api.js";
import { enabled } from "../service/models.js";
import { plainMessage, showProblem } from "../service/problems.js";

/** Milliseconds to wait, so that a held key or a moving slider does not send a request for every step. */
const PAUSE = 150;
const MOST_MATCHED = 200;

let explainTimer;
let matchTimer;
let running;

/** What is known of a sentence. Weights hold at any threshold, but a reduction only at the one it was made for. */
export function explanationOf(sentence) {
  const { explained } = sentence;
  if (!explained) return {};
  const { reduced, excerpt, threshold, ...lasting } = explained;
  return { ...lasting, ...(threshold === thresholdOf(sentence) && { reduced, excerpt }) };
}

/** A file in two languages is scored by two models, and a claim in the desk's list has its own threshold too. */
export const modelOf = ({ result }) => result.model ?? state.doc.model;
export const thresholdOf = ({ result }) => result.threshold ?? state.threshold;

export function requestExplanation() {
  const { open } = state;
  clearTimeout(explainTimer);
  running?.abort();
  if (!open || !enabled.explanations || explanationOf(open).reduced) return;
  const threshold = thresholdOf(open);
  open.failure = null;
  const { signal } = (running = new AbortController());
  explainTimer = setTimeout(async () => {
    try {
      open.explained = { ...(await explainText(open.text, modelOf(open), threshold, signal)), threshold };
      open.quote ??= open.explained.quote;
    } catch (error) {
      if (signal.aborted) return;
      const lacking = `This service does not have the model “${modelOf(open)}”, so it cannot show the words that count.`;
      open.failure = error.code === "unknown_model" ? lacking : plainMessage(error);
      if (error.code === "key") showProblem(error, requestExplanation);
    }
    update({ enriched: [open] });
  }, PAUSE);
}

/** The service's entries come with their fact-checks. Other claims get theirs once they are shortlisted, kept or opened. */
async function requestFactChecks() {
  const inView = new Set([state.open, ...keptClaims(), ...(state.list === "shortlist" ? state.claims : [])]);
  const wanting = [...inView].filter((sentence) => sentence && !sentence.factChecks).slice(0, MOST_MATCHED);
  if (!wanting.length) return;
  const texts = wanting.map(({ text }) => text);
  const results = await matchTexts(texts, state.review.source.options).catch(() => null);
  wanting.forEach((sentence, at) => {
    sentence.factChecks = results && (results[at].fact_checks ?? []);
    sentence.closestFactChecks = results?.[at].closest_fact_checks;
    sentence.unmatched = !results;
  });
  update({ enriched: wanting });
}

watch(["open", "threshold"], requestExplanation);
watch(["open", "claims", "verdicts", "enabled"], () => {
  clearTimeout(matchTimer);
  if (enabled.fact_checks) matchTimer = setTimeout(requestFactChecks, PAUSE);
});
