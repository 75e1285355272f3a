// What the export dialog offers for the desk's list. The service writes these from its own records.

import { state } from "../review/state.js";
import { queryOf } from "./claims.js";
import { getClaimsFile, getLabels } from "./requests.js";

const MOST_CLAIMS = 1000;

/** By scope: what it holds, the file's name, and how to get it. */
export function deskExports(format) {
  const { filters, claims } = state.review;
  const file = (chosen, top) => (signal) => getClaimsFile(queryOf(chosen, { top, format }), signal);
  const listed = Math.min(claims.size, MOST_CLAIMS);
  return {
    kept: [
      "The kept claims that pass the filters, up to 1,000",
      `assignments.${format}`,
      file({ ...filters, decision: "kept" }, MOST_CLAIMS),
    ],
    ...(listed && !filters.claim && { listed: ["This list, in context", `claims.${format}`, file(filters, listed)] }),
    labels: ["All the desk’s decisions, to train a model on", "labels.jsonl", getLabels],
  };
}
