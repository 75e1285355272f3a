// What stands around the claims: the review's heading, the choice of list, and what a list leaves out.

import { $ } from "../common/dom.js";
import { counted, number } from "../common/wording.js";
import { cautionsOn, leftOutOf, unsettledIn } from "../review/cautions.js";
import { titleOf } from "../review/review.js";
import {
  isFiltered,
  isFlagged,
  keptClaims,
  LISTS,
  markOf,
  PAGE_OF_CLAIMS,
  state,
  update,
  watch,
} from "../review/state.js";
import { drawnClaims, focusClaim } from "./list.js";

const tabs = document.querySelectorAll("#tabs :is([data-list], .to-transcript)");

for (const tab of $("tabs").children) {
  const { list } = tab.dataset;
  tab.onclick = () => {
    if (list && list !== state.list) update({ list, limit: PAGE_OF_CLAIMS, open: null });
    if (matchMedia("(max-width: 40rem)").matches && $("filters-toggle").ariaExpanded === "true")
      $("filters-toggle").click();
    update({ view: tab.matches(".to-transcript") ? "transcript" : "claims" });
  };
}

watch(["list", "view"], () => {
  Object.assign($("review").dataset, { view: state.view, list: state.list });
  for (const tab of tabs)
    tab.ariaPressed = String(tab.dataset.list ? tab.dataset.list === state.list : state.view === "transcript");
});

watch(["doc", "threshold", "grown", "renamed"], () => {
  const { sentences } = state.doc;
  $("title").textContent = titleOf(state.review);
  $("cautions").textContent = cautionsOn(state.review).join(" ");
  if (state.list === "desk") return;
  $("summary").textContent =
    `${counted(sentences.filter(isFlagged).length, "claim")} in ${counted(sentences.length, "sentence")}`;
});

watch(["speakers"], () => {
  const { review, doc } = state;
  $("unsettled-text").textContent = unsettledIn(review);
  $("unsettled").hidden = !unsettledIn(review) || !doc.speakers.has("");
  $("left-out").textContent = leftOutOf(review);
});

watch(["list", "marked", "doc"], () => {
  const left = LISTS.disputed().length;
  $("disputed-count").textContent = number(left);
  $("disputed-count").parentNode.hidden = !left && state.list !== "disputed";
});

$("unsettled-next").onclick = () => {
  const turns = state.doc.sentences.filter(
    ({ speaker, index }) => !speaker && state.doc.sentences[index - 1]?.speaker !== "",
  );
  update({ open: turns.find(({ index }) => index > (state.open?.index ?? -1)) ?? turns[0], view: "claims" });
  focusClaim(state.open);
};

function emptiness() {
  if (state.claims.length) return "";
  if (state.list === "disputed") return "No disagreement is left.";
  if (state.review.live && !isFiltered()) return "Claims will appear here as they are made.";
  if (isFiltered()) return "No claim here matches the filters.";
  return state.list === "kept"
    ? "Claims that you keep gather here, ready to export as an assignment sheet."
    : "No sentence is flagged.";
}

watch(["claims", "verdicts", "limit"], () => {
  const { claims, doc, list, limit, below } = state;
  const decided = claims.filter((claim) => markOf("verdict", claim)).length;
  $("progress").textContent =
    list === "kept" || !claims.length ? "" : `${number(decided)} of ${number(claims.length)} decided`;
  if (list === "desk") return;

  const passing = doc.sentences.filter(({ passes }) => passes);
  const flagged = passing.filter(isFlagged).length;
  const [kept, allKept] = [LISTS.kept().length, keptClaims().length];
  $("shortlist-count").textContent = number(LISTS.shortlist().length);
  $("flagged-count").textContent = number(flagged);
  $("kept-count").textContent = kept < allKept ? `${number(kept)}/${number(allKept)}` : number(kept);
  $("empty").textContent = emptiness();
  $("more").hidden = claims.length <= limit;
  const hiddenMatches = passing.length - flagged;
  $("below").hidden =
    !isFiltered() ||
    !hiddenMatches ||
    list === "kept" ||
    list === "disputed" ||
    (list === "flagged" && below) ||
    claims.length > limit;
  $("below").textContent = `Show ${counted(hiddenMatches, "matching sentence")} below the threshold`;
});

$("more").onclick = () => {
  const first = state.claims[state.limit];
  update({ limit: state.limit + PAGE_OF_CLAIMS });
  focusClaim(first);
};

$("below").onclick = () => {
  const flagged = LISTS.flagged().filter(isFlagged).length;
  const limit = Math.min(flagged, 10 * PAGE_OF_CLAIMS) + PAGE_OF_CLAIMS;
  update({ ...(state.list !== "flagged" && { list: "flagged" }), below: true, limit });
  focusClaim(drawnClaims().find((claim) => !isFlagged(claim)));
};
