// The threshold, the word filter, and the count per speaker that doubles as a filter.

import { $, el, fill } from "./dom.js";
import { hasWords, isFiltered, isFlagged, speakerName, state, update, watch } from "./state.js";

let rows = new Map();

function claimsBySpeaker(counts) {
  const tally = new Map();
  for (const sentence of state.doc.sentences) {
    tally.set(sentence.speaker, (tally.get(sentence.speaker) ?? 0) + Number(counts(sentence)));
  }
  return tally;
}

function speakerRow(speaker) {
  const box = el("input", { type: "checkbox" });
  const count = el("span", { className: "count" });
  box.onchange = () => {
    const speakers = new Set(state.speakers);
    speakers[box.checked ? "add" : "delete"](speaker);
    update({ speakers });
  };
  const label = el("label", { className: "speaker" }, box, el("bdi", {}, speakerName(speaker)), " ", count);
  return { label, box, count };
}

// The order is set once, so that rows do not jump while the threshold moves.
watch(["doc"], () => {
  const order = [...claimsBySpeaker(isFlagged)].sort((a, b) => b[1] - a[1]);
  rows = new Map(order.map(([speaker]) => [speaker, speakerRow(speaker)]));
  fill($("speakers"), [...rows.values()].map((row) => row.label));
  $("speaker-group").hidden = !state.doc.hasSpeakers;
});

watch(["claims"], () => {
  const tally = claimsBySpeaker((sentence) => isFlagged(sentence) && hasWords(sentence));
  const most = [...tally.values()].reduce((a, b) => Math.max(a, b), 1);
  for (const [speaker, { label, box, count }] of rows) {
    box.checked = state.speakers.has(speaker);
    count.textContent = tally.get(speaker);
    label.style.setProperty("--share", tally.get(speaker) / most);
  }
  $("threshold").value = state.threshold;
  $("threshold-value").textContent = state.threshold.toFixed(2);
  $("reset").hidden = state.threshold === state.doc.threshold;
  $("clear").hidden = !isFiltered();
  if ($("search").value !== state.query) $("search").value = state.query;
});

$("threshold").oninput = () => update({ threshold: $("threshold").valueAsNumber });
$("search").oninput = () => update({ query: $("search").value });
$("reset").onclick = () => {
  update({ threshold: state.doc.threshold });
  $("threshold").focus();
};
$("clear").onclick = () => {
  update({ query: "", speakers: new Set() });
  $("claims").querySelector("button")?.focus();
};
