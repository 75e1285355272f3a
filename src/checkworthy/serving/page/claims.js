// The ranked list. It holds a page of claims at a time, plus the open sentence wherever that ranks.

import { details } from "./details.js";
import { $, clock, counted, el, fill, reveal } from "./dom.js";
import { explanationOf, shadedWords } from "./explanation.js";
import { isFiltered, isFlagged, matches, speakerName, state, update, watch } from "./state.js";

const list = $("claims");
const PAGE = 100;

let limit = PAGE;
let items = new Map();
let drawnOpen = null;

function itemFor(sentence) {
  if (!items.has(sentence)) {
    const onclick = () => update({ open: state.open === sentence ? null : sentence });
    items.set(sentence, el("li", { className: "claim" }, el("button", { type: "button", onclick })));
    paint(sentence);
  }
  return items.get(sentence);
}

function paint(sentence) {
  const item = itemFor(sentence);
  const button = item.firstChild;
  const open = sentence === state.open;
  const status = !isFlagged(sentence) ? "Below the threshold" : !matches(sentence) && "Outside the filters";
  const meta = el(
    "span",
    { className: "meta" },
    el("bdi", {}, speakerName(sentence.speaker)),
    el("span", {}, clock(sentence.start_time)),
    open && status && el("span", { className: "status" }, status),
    el("span", { className: "rank" }, `#${sentence.rank}`),
  );
  const words = open ? shadedWords(sentence.text, explanationOf(sentence)) : [sentence.text];
  const score = el("span", { className: "score" }, sentence.score.toFixed(2));
  score.style.setProperty("--share", sentence.score);
  button.replaceChildren(score, meta, el("span", { className: "words", dir: "auto" }, ...words));
  button.ariaExpanded = String(open);
  item.classList.toggle("open", open);
  if (button.nextSibling?.contains(document.activeElement)) button.focus({ preventScroll: true });
  button.nextSibling?.remove();
  if (open) item.append(details(sentence));
}

function drawList() {
  const { claims, open } = state;
  const shown = claims.slice(0, limit);
  if (open && !shown.includes(open)) shown.unshift(open);
  const wanted = shown.map(itemFor);
  if (wanted.length !== list.children.length || wanted.some((item, at) => item !== list.children[at])) {
    const focused = document.activeElement;
    fill(list, wanted);
    if (list.contains(focused)) focused.focus({ preventScroll: true });
  }
  $("more").hidden = claims.length <= limit;
}

function drawCounts() {
  const { claims, doc } = state;
  const filtered = isFiltered();
  const below = doc.sentences.filter((sentence) => !isFlagged(sentence) && matches(sentence)).length;
  const total = doc.sentences.filter(isFlagged).length;
  $("count").textContent = `${filtered ? `${claims.length.toLocaleString("en")} of ` : ""}${counted(total, "claim")}`;
  $("below").hidden = claims.length > 0 && !(filtered && below && claims.length <= limit);
  $("below").textContent =
    (claims.length ? "" : filtered ? "No claim matches the filters. " : "No sentence is flagged. ") +
    (below ? `The transcript has ${counted(below, filtered ? "matching sentence" : "sentence")} below the threshold.` : "");
}

watch(["claims", "open", "explaining", "view"], (changed) => {
  if (changed.has("doc")) [items, drawnOpen] = [new Map(), null];
  if (changed.has("claims")) {
    limit = PAGE;
    drawCounts();
    if (changed.has("query") || changed.has("speakers")) $("claims-scroll").scrollTop = 0;
  }
  for (const sentence of new Set([drawnOpen, state.open])) if (sentence) paint(sentence);
  drawnOpen = state.open;
  drawList();
  if (changed.has("open") || changed.has("view")) {
    requestAnimationFrame(() => reveal(items.get(state.open), $("claims-scroll")));
  }
});

$("more").onclick = () => {
  const first = state.claims[limit];
  limit += PAGE;
  drawList();
  itemFor(first).firstChild.focus();
};

list.onkeydown = (event) => {
  const item = event.target.closest("li.claim");
  const moves = {
    ArrowDown: item.nextSibling,
    ArrowUp: item.previousSibling,
    Home: list.firstChild,
    End: list.lastChild,
    Escape: state.claims.slice(0, limit).includes(state.open) ? items.get(state.open) : item.nextSibling,
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  if (event.key === "Escape" && !state.open) return;
  moves[event.key]?.firstChild.focus();
  if (event.key === "Escape") update({ open: null });
};
