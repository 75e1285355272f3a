// Every sentence's score in spoken order, drawn as three paths however long the transcript is.

import { $, el, fill } from "../common/dom.js";
import { clock, number } from "../common/wording.js";
import { isFlagged, state, update, watch } from "../review/state.js";

const timeline = $("timeline");
const part = (selector) => timeline.querySelector(selector);
const PIXELS_PER_BAR = 8;
/** A click this many pixels from a claim's bar means that claim. */
const REACH = 12;
const WIDEST_BAR = 14;
const PIXELS_PER_TICK = 170;
const HEIGHT = 100;

/** For each bar, the sentence that it stands for: the best claim among those it covers, or else the best sentence. */
let bars = [];
let listed = new Set();
const kindOf = (sentence) => (listed.has(sentence) ? "listed" : isFlagged(sentence) ? "flagged" : "rest");
const barOf = (sentence) => Math.floor((sentence.index * bars.length) / state.doc.sentences.length);
const describe = (sentence) =>
  [sentence.speaker, clock(sentence.start_time), sentence.text.slice(0, 200)].filter(Boolean).join(" · ");

function draw() {
  const width = timeline.clientWidth;
  if (!state.doc || width < PIXELS_PER_BAR) return;
  const { sentences, ranked } = state.doc;
  bars = new Array(Math.min(sentences.length, Math.floor(width / PIXELS_PER_BAR)));
  for (const sentence of state.claims.concat(ranked)) bars[barOf(sentence)] ??= sentence;

  const step = width / bars.length;
  const thickness = Math.min(step * 0.78, WIDEST_BAR);
  listed = new Set(state.claims);
  const paths = { rest: "", flagged: "", listed: "" };
  bars.forEach((sentence, at) => {
    const height = Math.max(sentence.score * HEIGHT, 3);
    // The listed claims are wider as well as darker.
    const wide = listed.has(sentence) ? thickness : thickness * 0.55;
    paths[kindOf(sentence)] += `M${(at + 0.5) * step - wide / 2} ${HEIGHT}v${-height}h${wide}v${height}z`;
  });
  part("svg").setAttribute("viewBox", `0 0 ${width} ${HEIGHT}`);
  for (const [kind, path] of Object.entries(paths)) part(`.${kind}`).setAttribute("d", path);
  part(".limit").setAttribute("d", `M0 ${HEIGHT * (1 - state.threshold)}H${width}`);
  drawTicks(Math.min(sentences.length, Math.max(2, Math.floor(width / PIXELS_PER_TICK))));
  drawCursor();
}

/** Times where the file gives them, otherwise sentence numbers. Each tick stands under its own sentence. */
function drawTicks(count) {
  const { sentences } = state.doc;
  const timed = sentences.filter((sentence) => sentence.start_time != null);
  const marks = timed.length ? timed : sentences;
  const ticks = new Map();
  for (let nth = 0; nth < count; nth++) {
    const from = Math.floor((nth * sentences.length) / count);
    const until = from + sentences.length / count / 2;
    const sentence = marks.find(({ index }) => index >= from && index <= until);
    const label = sentence && (clock(sentence.start_time) || `${nth ? "" : "Sentence "}${number(sentence.index + 1)}`);
    if (label && !ticks.has(label)) ticks.set(label, placed(el("span", {}, label), sentence));
  }
  fill($("ticks"), ticks.values());
}

function placed(node, sentence) {
  node.style.left = `${(100 * (barOf(sentence) + 0.5)) / bars.length}%`;
  return node;
}

function drawCursor() {
  const { open, doc } = state;
  part(".cursor").hidden = !open;
  if (open) placed(part(".cursor"), open);
  timeline.ariaValueMax = doc.sentences.length;
  timeline.ariaValueNow = (open?.index ?? 0) + 1;
  timeline.ariaValueText = open ? describe(open) : "No sentence is open";
}

/** The nearest listed claim within reach of the pointer, else the nearest flagged one, else the bar under it. */
function barAt({ offsetX }) {
  const step = timeline.clientWidth / bars.length;
  const distance = (sentence) => Math.abs((barOf(sentence) + 0.5) * step - offsetX);
  const nearest = bars.toSorted((a, b) => distance(a) - distance(b));
  const near = (kind) => nearest.find((sentence) => kindOf(sentence) === kind && distance(sentence) <= REACH);
  return near("listed") ?? near("flagged") ?? nearest[0];
}

timeline.onclick = (event) => update({ open: barAt(event) });
timeline.onmousemove = (event) => (timeline.title = describe(barAt(event)));
timeline.onkeydown = (event) => {
  const spoken = state.claims.toSorted((a, b) => a.index - b.index);
  const next = spoken.find(({ index }) => index > (state.open?.index ?? -1));
  const last = spoken.findLast(({ index }) => index < (state.open?.index ?? Infinity));
  const moves = {
    ArrowRight: next,
    ArrowUp: next,
    ArrowLeft: last,
    ArrowDown: last,
    Home: spoken[0],
    End: spoken.at(-1),
  };
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (moves[event.key]) update({ open: moves[event.key] });
};

watch(["claims"], draw);
watch(["doc"], () => {
  timeline.title = "";
  drawCursor();
});
watch(["open"], drawCursor);
new ResizeObserver(draw).observe(timeline);
