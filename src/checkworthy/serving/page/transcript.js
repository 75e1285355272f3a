// The whole transcript, turn by turn. It is built once; after that only the classes that change are touched.

import { $, clock, el, fill, reveal } from "./dom.js";
import { isFiltered, isFlagged, matches, speakerName, state, update, watch } from "./state.js";

const pane = $("transcript");
const SENTENCES_PER_PARAGRAPH = 12;
/** Past this many sentences, the browser lays out only the paragraphs in view. */
const LONG = 500;

/** Such paragraphs get their true height only after a scroll has reached them, which moves the target. */
const FRAMES_TO_SETTLE = 4;

let spans = [];
let frame = 0;

function settle(span, frames) {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    reveal(span, pane);
    if (frames > 1) settle(span, frames - 1);
  });
}

function paragraphs(sentences) {
  const groups = [];
  for (const sentence of sentences) {
    const group = groups.at(-1);
    if (group?.[0].speaker === sentence.speaker && group.length < SENTENCES_PER_PARAGRAPH) group.push(sentence);
    else groups.push([sentence]);
  }
  return groups;
}

function turn(sentences) {
  const { speaker, start_time } = sentences[0];
  return el(
    "div",
    { className: "turn" },
    el("p", { className: "meta" }, el("bdi", {}, speakerName(speaker)), el("span", {}, clock(start_time))),
    el("p", { className: "words", dir: "auto" }, ...sentences.flatMap(({ at }) => [spans[at], " "])),
  );
}

watch(["doc"], () => {
  const { sentences } = state.doc;
  spans = sentences.map(({ at, text, score }) => {
    const span = el("span", {}, text);
    Object.assign(span.dataset, { at, score: score.toFixed(2) });
    return span;
  });
  pane.classList.toggle("long", sentences.length > LONG);
  fill(pane, paragraphs(sentences).map(turn));
  pane.scrollTop = 0;
});

watch(["claims"], () => {
  const filtered = isFiltered();
  for (const sentence of state.doc.sentences) {
    const { classList } = spans[sentence.at];
    const passes = matches(sentence);
    classList.toggle("flagged", passes && isFlagged(sentence));
    classList.toggle("outside", filtered && !passes);
  }
});

watch(["open", "view"], () => {
  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const span = spans[state.open?.at];
  span?.setAttribute("aria-current", "true");
  settle(span, FRAMES_TO_SETTLE);
});

pane.onclick = (event) => {
  const at = event.target.dataset.at;
  // The end of a drag that selected words to copy is no click.
  if (at && getSelection().isCollapsed) update({ open: state.doc.sentences[at], view: "claims" });
};

pane.onkeydown = (event) => {
  if (event.key === "Enter" && state.open) {
    update({ view: "claims" });
    $("claims").querySelector(".open button").focus();
    event.preventDefault();
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const sentence = state.doc.sentences[state.open ? state.open.at + step : 0];
  if (sentence) update({ open: sentence });
};
