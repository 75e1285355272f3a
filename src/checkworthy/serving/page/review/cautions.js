// What a reader must know about a whole review before they quote from it: on the page, and in its exports.

import { languageName } from "../common/wording.js";

const UNSETTLED = /\s*([\d,]+ sentences? ha(?:s|ve) no speaker, .*?) (?:It|The first) is at index .*/s;
const LEFT_OUT = /(Left out .*?\.)( `checkworthy read`[^.]*\.)?/;

// The service's notice has up to three parts: warnings, what was left out, and speakers in doubt.

export const unsettledIn = ({ scoring }) => scoring.notice?.match(UNSETTLED)?.[1] ?? "";
export const leftOutOf = ({ scoring }) => scoring.notice?.replace(UNSETTLED, "").match(LEFT_OUT)?.[1] ?? "";

export function cautionsOn({ source, scoring, filters }) {
  // The desk's list mixes transcripts, so there each card says it.
  const recogniser = !filters && scoring.sentences[0]?.columns?.machine_transcribed_by;
  const text = scoring.language ? `This ${languageName(scoring.language)} text` : "This text";
  return [
    scoring.notice?.replace(UNSETTLED, "").replace(LEFT_OUT, "").trim(),
    source.options.any_language &&
      `${text} is not in a language that the model “${scoring.model}” reads, so its scores mean little.`,
    source.options.checked_before && `Fact-checks from ${source.options.checked_before} on are left out.`,
    recogniser && `The words are machine-transcribed (${recogniser}): listen before you quote.`,
  ].filter(Boolean);
}
