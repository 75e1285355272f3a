// The length of the shortlist, the threshold, the word filter, and the speakers with their counts.

import { $, button, el } from "../common/dom.js";
import { number, shownThreshold } from "../common/wording.js";
import { hasWords } from "../review/search.js";
import { isFiltered, isFlagged, PAGE_OF_CLAIMS, speakerName, state, update, watch } from "../review/state.js";
import { currentClaim, focusClaim } from "./list.js";

/** A file of posts can have thousands of authors. Those with the most claims are listed. */
const MOST_SPEAKERS = 200;

let rows = new Map();

const filter = (patch) => update({ ...patch, limit: PAGE_OF_CLAIMS, open: null });

function claimsBySpeaker(counts) {
  const tally = new Map();
  for (const sentence of state.doc.sentences) {
    tally.set(sentence.speaker, (tally.get(sentence.speaker) ?? 0) + Number(counts(sentence)));
  }
  return tally;
}

function speakerRow(speaker) {
  const name = speakerName(speaker);
  const others = (speakers) => [...speakers].filter((other) => other !== speaker);
  const box = el("input", { type: "checkbox", tabIndex: -1 });
  box.onchange = () => filter({ leftOut: box.checked ? others(state.leftOut) : [...state.leftOut, speaker] });
  const only = button("Only", {
    className: "link",
    tabIndex: -1,
    ariaLabel: `Only ${name}`,
    onclick: () => filter({ leftOut: others(state.doc.speakers) }),
  });
  const count = el("span", { className: "count" });
  return {
    box,
    count,
    row: el("div", { className: "speaker" }, el("label", {}, box, el("bdi", {}, name)), only, count),
  };
}

/** The speakers are one stop for Tab, and the arrow keys move among them. */
function makeTabStop(stop) {
  for (const control of $("speakers").querySelectorAll("[tabindex='0']")) control.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

$("speakers").addEventListener("focusin", ({ target }) => makeTabStop(target));
$("speakers").onkeydown = (event) => {
  const row = event.target.closest(".speaker");
  const next = {
    ArrowDown: row.nextElementSibling?.querySelector("input"),
    ArrowUp: row.previousElementSibling?.querySelector("input"),
    ArrowRight: row.querySelector("button"),
    ArrowLeft: row.querySelector("input"),
  };
  if (!(event.key in next) || event.altKey || event.metaKey) return;
  event.preventDefault();
  next[event.key]?.focus();
};

// The order is set once, so that rows do not jump while the threshold moves or a live transcript grows.
watch(["speakers", "grown"], (changed) => {
  if (changed.has("speakers")) {
    rows = new Map();
    $("speakers").replaceChildren();
  }
  const order = [...claimsBySpeaker(isFlagged)].sort((a, b) => b[1] - a[1]).slice(0, MOST_SPEAKERS);
  for (const [speaker] of order.filter(([speaker]) => !rows.has(speaker))) {
    rows.set(speaker, speakerRow(speaker));
    $("speakers").append(rows.get(speaker).row);
  }
  makeTabStop($("speakers").querySelector("[tabindex='0']") ?? $("speakers").querySelector("input"));
  $("speaker-group").hidden = !state.doc.hasSpeakers;
});

watch(["claims"], (changed) => {
  const tally = claimsBySpeaker((sentence) => isFlagged(sentence) && hasWords(sentence, state.pattern));
  const most = [...tally.values()].reduce((a, b) => Math.max(a, b), 1);
  const leftOut = new Set(state.leftOut);
  for (const [speaker, { row, box, count }] of rows) {
    box.checked = !leftOut.has(speaker);
    count.textContent = number(tally.get(speaker) ?? 0);
    row.style.setProperty("--share", tally.get(speaker) / most);
  }
  $("threshold").value = state.threshold;
  $("threshold-value").textContent = $("threshold").ariaValueText = shownThreshold(state.threshold);
  $("reset").hidden = state.threshold === state.doc.threshold;
  $("review").classList.toggle("threshold-moved", !$("reset").hidden);
  $("clear").hidden = !isFiltered();
  if (changed.has("doc")) $("top").value = state.top;
  if ($("search").value !== state.query) $("search").value = state.query;
});

$("top").oninput = () => $("top").validity.valid && update({ top: $("top").valueAsNumber });
$("top").onblur = () => ($("top").value = state.top);
$("threshold").oninput = () => update({ threshold: $("threshold").valueAsNumber });
$("search").oninput = () => filter({ query: $("search").value });
$("reset").onclick = () => {
  update({ threshold: state.doc.threshold });
  ($("threshold").offsetParent ? $("threshold") : $("search")).focus();
};
$("clear").onclick = () => {
  filter({ query: "", leftOut: [] });
  focusClaim(currentClaim());
};
$("filters-toggle").onclick = () => {
  $("filters-toggle").ariaExpanded = String($("review").classList.toggle("filtering"));
};
