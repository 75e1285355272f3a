// Earlier fact-checks on a card. A rating is always that of the earlier claim, and is worded so.

import { el, link } from "../common/dom.js";

function factCheck({ url, claim, claimant, rating, date, differences }, rated) {
  const source = [claimant, date].filter(Boolean).join(", ");
  return el(
    "li",
    {},
    el("p", {}, el("bdi", {}, link(url, `“${claim}”`))),
    el("p", {}, source && el("bdi", {}, `${source}. `), rating && rated && [rated, el("b", {}, el("bdi", {}, rating))]),
    differences.map((difference) => el("p", { className: "differs" }, difference)),
  );
}

/** A closed card shows the first alone. */
function listing(label, matches, open, rated) {
  if (!matches?.length) return [];
  const more = !open && matches.length > 1 && ` (1 of ${matches.length})`;
  const shown = matches.slice(0, open ? undefined : 1).map((match) => factCheck(match, rated));
  return [el("p", { className: "label" }, label, more), el("ul", {}, shown)];
}

export function checkedBefore({ factChecks, unmatched }, open) {
  if (unmatched) return [el("p", {}, "The earlier fact-checks could not be searched.")];
  return listing("Checked before, possibly the same claim", factChecks, open, "That claim was rated: ");
}

/** Their ratings wait until the card is opened, so that nobody who skims the list takes one for a verdict. */
export function closest({ factChecks, closestFactChecks }, open) {
  if (!open && factChecks?.length) return [];
  const label = "Related, but probably another claim: no verdict on this one";
  return listing(label, closestFactChecks, open, open && "That other claim was rated: ");
}
