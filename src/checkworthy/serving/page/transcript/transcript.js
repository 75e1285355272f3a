// The transcript, a turn or a post to a paragraph. A very long one is drawn a part at a time.

import { focusClaim } from "../claims/list.js";
import { askForSpeaker } from "../claims/speaker-dialog.js";
import { markedWords } from "../claims/words.js";
import { $, button, el, fill, holdsSelection, inLanguageOf, reveal } from "../common/dom.js";
import { clock, number, shownScore } from "../common/wording.js";
import { occurrences } from "../review/search.js";
import { continuesTurn } from "../review/sentences.js";
import { isFlagged, markOf, speakerName, state, update, watch } from "../review/state.js";

const pane = $("transcript");
const SENTENCES_PER_PARAGRAPH = 12;
/** A debate of three hours is one part, so the browser's own search reaches all of it. */
const SENTENCES_PER_PART = 3000;
/** Past this many sentences, the browser lays out only the paragraphs in view. */
const LONG = 500;
/** Such paragraphs get their true height only after a scroll has reached them, which moves the target. */
const FRAMES_TO_SETTLE = 4;

/** The index at which the drawn part begins, and its spans by sentence. */
let first = 0;
let spans = new Map();
/** The last paragraph. */
let turn = null;
let frame = 0;
/** Whether a live transcript scrolls to each new sentence. It stops for a user who scrolls back, selects or opens one. */
let following = false;
let scrolledTo = 0;

function settle(span, frames = FRAMES_TO_SETTLE) {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    reveal(span, pane, 1 / 3);
    if (frames > 1) settle(span, frames - 1);
  });
}

function newTurn(sentence) {
  const { speaker, start_time, index } = sentence;
  const name = speakerName(speaker);
  const who =
    name &&
    button(el("bdi", {}, name), { className: "who", title: "Correct the speaker", tabIndex: -1, data: { index } });
  const words = el("p", { className: "words", ...inLanguageOf(sentence) });
  const meta = el(
    "p",
    { className: "meta", dir: words.dir === "rtl" ? "rtl" : "ltr" },
    who,
    el("span", {}, clock(start_time)),
  );
  pane.append(el("div", { className: "turn" }, meta, words));
  return { words, sentences: [] };
}

function turnPage(label, step) {
  const onclick = () => {
    drawPart(first + step);
    pane.focus({ preventScroll: true });
    settle([...spans.values()].at(step > 0 ? 0 : -1));
  };
  return state.doc.sentences[first + step] ? [button(label, { className: "more", onclick })] : [];
}

/** Add the sentences of this part that are not drawn yet. Those that are stay as they are. */
function drawRest() {
  const { sentences } = state.doc;
  for (const sentence of sentences.slice(first + spans.size, first + SENTENCES_PER_PART)) {
    spans.set(sentence, el("span", { data: { index: sentence.index } }, sentence.text));
    if (!sentence.text.trim()) continue;
    if (!continuesTurn(turn?.sentences.at(-1), sentence) || turn.sentences.length === SENTENCES_PER_PARAGRAPH)
      turn = newTurn(sentence);
    turn.sentences.push(sentence);
    turn.words.append(spans.get(sentence), " ");
    if (state.pattern) markWords([sentence]);
  }
  if (!pane.lastElementChild?.matches(".more")) pane.append(...turnPage("Show later", SENTENCES_PER_PART));
  $("transcript-part").textContent =
    spans.size < sentences.length ? `Sentences ${number(first + 1)} to ${number(first + spans.size)}` : "";
  shade();
}

function drawPart(index) {
  const { sentences, hasPosts } = state.doc;
  first = index - (index % SENTENCES_PER_PART);
  spans = new Map();
  turn = null;
  pane.classList.toggle("long", sentences.length - first > LONG);
  pane.classList.toggle("posts", hasPosts);
  fill(pane, turnPage("Show earlier", -SENTENCES_PER_PART));
  drawRest();
}

function setFollowing(wanted) {
  following = wanted && Boolean(state.review.live);
  $("follow").hidden = following || !state.review.live;
}

function follow() {
  const last = state.doc.sentences.at(-1);
  if (last && !spans.has(last)) drawPart(last.index);
  settle(spans.get(last));
}

function markWords(sentences) {
  for (const sentence of sentences) {
    const span = spans.get(sentence);
    const found = occurrences(sentence, state.pattern);
    if (found.length || span.firstElementChild) fill(span, markedWords(sentence.text, { found }));
  }
}

function shade() {
  for (const [sentence, span] of spans) {
    const shading = sentence.passes ? isFlagged(sentence) && "flagged" : "outside";
    const classes = [shading, markOf("verdict", sentence)].filter(Boolean).join(" ");
    if (span.className !== classes) span.className = classes;
    const score = shownScore(sentence.score, state.threshold);
    if (span.dataset.score !== score) span.dataset.score = score;
  }
}

function point() {
  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  spans.get(state.open)?.setAttribute("aria-current", "true");
}

watch(["claims", "verdicts", "open", "view", "grown"], (changed) => {
  const { open } = state;
  if (state.list === "desk") return pane.replaceChildren();
  const moved = changed.has("open") || changed.has("view");
  if (changed.has("doc") || (moved && open && !spans.has(open))) {
    drawPart(open?.index ?? 0);
    pane.scrollTop = scrolledTo = 0;
  } else if (changed.has("speakers")) {
    // Paragraphs are made anew, and those out of view lose their true height, so the place is found by a sentence.
    const { top } = pane.getBoundingClientRect();
    const inView = [...pane.querySelectorAll(".turn")].find((one) => one.getBoundingClientRect().top >= top);
    const sentence = state.doc.sentences[inView?.querySelector("span[data-index]").dataset.index];
    drawPart(first);
    settle(spans.get(sentence));
  } else {
    if (changed.has("query")) markWords(spans.keys());
    drawRest();
  }
  point();
  if (moved && open) settle(spans.get(open));
  const reading = (moved && open) || holdsSelection(pane);
  if ((changed.has("doc") || following) && !reading && state.review.live) follow();
  setFollowing((changed.has("doc") || following) && !reading);
});

pane.onscroll = () => {
  const atEnd = pane.scrollHeight - pane.clientHeight - pane.scrollTop < 30 && spans.has(state.doc.sentences.at(-1));
  if (pane.scrollTop < scrolledTo && !atEnd) {
    if (following) cancelAnimationFrame(frame);
    setFollowing(false);
  } else if (atEnd && !state.open) setFollowing(true);
  scrolledTo = pane.scrollTop;
};

$("follow").onclick = () => {
  getSelection().removeAllRanges();
  follow();
  setFollowing(true);
  pane.focus({ preventScroll: true });
};

pane.onclick = ({ target }) => {
  const node = target.closest("[data-index]");
  if (!node) return;
  const sentence = state.doc.sentences[node.dataset.index];
  if (node.matches("button")) askForSpeaker(sentence);
  // The end of a drag that selected words to copy is no click.
  else if (!holdsSelection(pane)) update({ open: sentence, view: "claims" });
};

pane.onkeydown = (event) => {
  if (event.target !== pane || event.altKey || event.metaKey || event.shiftKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Enter" && state.open) {
    update({ view: "claims" });
    focusClaim(state.open);
  } else if (step) {
    const sentence = state.doc.sentences[state.open ? state.open.index + step : first];
    if (sentence) update({ open: sentence });
  } else return;
  event.preventDefault();
  event.stopPropagation();
};
