// The body of /v1/export: sentences as the page shows them, with corrected speakers and the slider's flags.

import { explanationOf } from "../claims/explanation.js";
import { counted, isUnnamed, listed } from "../common/wording.js";
import { cautionsOn } from "../review/cautions.js";
import { CLAIM_FIELDS, titleOf } from "../review/review.js";
import { contextOf, repeatsOf } from "../review/sentences.js";
import { isFlagged, markOf, speakerName, state } from "../review/state.js";

const MOST_NAMES = 8;
const MOST_CHARACTERS = 1000;

const mention = ({ index, speaker, start_time = null, text }) => ({
  index,
  speaker: speaker || null,
  start_time,
  text,
});

/** A report is for reading, and a column with no heading tells a reader nothing. */
const named = (columns) => Object.fromEntries(Object.entries(columns).filter(([name]) => !isUnnamed(name)));

function result(sentence, format, { inContext, asEntry }) {
  const { index, text, score, start_time, end_time, kind, needs_context, columns } = sentence.result;
  const { before, after } = contextOf(state.doc, sentence);
  const { attributions, completeness_error, reduced } = explanationOf(sentence);
  return {
    index,
    text,
    score,
    start_time,
    end_time,
    language: sentence.result.language,
    attributions,
    completeness_error,
    reduced,
    columns: format === "html" ? named(columns ?? {}) : (columns ?? {}),
    speaker: sentence.speaker || null,
    flagged: isFlagged(sentence),
    ...(inContext && {
      context: { before: before.map(mention), after: after.map(mention) },
      fact_checks: sentence.factChecks,
      closest_fact_checks: sentence.closestFactChecks,
    }),
    ...(asEntry && {
      priority: sentence.priority,
      kind,
      needs_context,
      quote: sentence.quote,
      repeats: repeatsOf(sentence).map(mention),
    }),
  };
}

function speakersNote() {
  const leftOut = new Set(state.leftOut);
  if (!leftOut.size) return "";
  const chosen = [...state.doc.speakers].filter((speaker) => !leftOut.has(speaker));
  const [lead, speakers] = chosen.length < leftOut.size ? ["Only", chosen] : ["Without", state.leftOut];
  return `${lead} ${speakers.length > MOST_NAMES ? counted(speakers.length, "speaker") : listed(speakers.map(speakerName))}.`;
}

function filterNote() {
  const words = state.pattern ? `Only sentences with “${state.query.trim()}”.` : "";
  return [speakersNote(), words].filter(Boolean).join(" ");
}

/** `scope` is "kept" for an assignment sheet, "listed", or "all" for every sentence that passes the filters. */
export function exportRequest(scope, sentences, format) {
  const { doc, review, threshold, list, below } = state;
  const isMarked = (sentence) => CLAIM_FIELDS.some((field) => markOf(field, sentence));
  const assigned = scope === "kept" || (scope === "listed" && sentences.some(isMarked));
  const asEntry = assigned || (scope === "listed" && (list !== "flagged" || below));
  const note = [...cautionsOn(review), scope !== "kept" && filterNote()].filter(Boolean).join(" ");
  // A report of every sentence has the context in it, unless a filter has taken that out.
  const inContext = (sentence) =>
    scope !== "all" || (format === "html" && sentences.length < doc.sentences.length && isFlagged(sentence));
  const assignment = (sentence) => ({
    assignee: markOf("assignee", sentence) ?? "",
    note: markOf("note", sentence) ?? "",
    ...(scope === "listed" && { decision: markOf("verdict", sentence) ?? "" }),
  });
  return {
    format,
    title: titleOf(review),
    model: doc.model,
    threshold,
    posts: doc.hasPosts && doc.sentences.slice(1).every(({ opensPost }) => opensPost),
    results: sentences.map((sentence) => result(sentence, format, { inContext: inContext(sentence), asEntry })),
    note: note.slice(0, MOST_CHARACTERS).toWellFormed() || null,
    ...(assigned && { assignments: sentences.map(assignment) }),
  };
}
