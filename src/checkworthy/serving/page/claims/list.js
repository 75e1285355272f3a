// The list of claims. Whatever changes in it, the card that the user was looking at stays where it is.

import { $, morph, reveal } from "../common/dom.js";
import { state, watch } from "../review/state.js";
import { card } from "./card.js";

const list = $("claims");
const pane = $("claims-scroll");

/** By sentence, the cards that are drawn, in their order. */
let cards = new Map();
let places = new Map();
/** The sentence that keys act on, and whose card Tab enters. */
let current = null;
let drawnOpen = null;

export const sentenceAt = (node) => state.doc.sentences[node.closest("[data-index]")?.dataset.index];
export const currentClaim = () => current;
export const cardOf = (sentence) => cards.get(sentence);
export const drawnClaims = () => [...cards.keys()];

const fresh = (sentence) => card(sentence, { place: places.get(sentence), current: sentence === current });

function repaint(sentences) {
  for (const sentence of new Set(sentences)) if (cards.has(sentence)) morph(cards.get(sentence), fresh(sentence));
}

function makeCurrent(sentence) {
  const earlier = current;
  current = sentence;
  if (earlier !== current) repaint([earlier, current]);
}

export function focusClaim(sentence) {
  if (!cards.has(sentence)) return;
  makeCurrent(sentence);
  cards.get(sentence).focus({ preventScroll: true });
  reveal(cards.get(sentence), pane);
}

function inView(sentences) {
  const frame = pane.getBoundingClientRect();
  return sentences.find((sentence) => {
    const box = cards.get(sentence)?.getBoundingClientRect();
    return box && box.bottom > frame.top && box.top < frame.bottom;
  });
}

/** The current claim, or if the user has scrolled away from it, the first that they can see. */
export const claimInView = () => inView([current, ...cards.keys()]);

/** The first pages of the list. An open sentence that is not among them is a guest, next to where the user was. */
function wanted() {
  const { claims, limit, open } = state;
  const shown = claims.slice(0, limit);
  places = new Map(shown.map((sentence, at) => [sentence, at + 1]));
  if (!open || places.has(open)) return shown;
  const drawn = drawnClaims();
  const beside = cards.has(open) ? open : claimInView();
  const host = drawn.slice(0, drawn.indexOf(beside) + 1).findLast((sentence) => places.has(sentence));
  return shown.toSpliced(places.get(host) ?? 0, 0, open);
}

/** Put the cards in order without moving those that are in place, which would take the focus from them. */
function arrange(shown) {
  const next = new Map(shown.map((sentence) => [sentence, cards.get(sentence) ?? fresh(sentence)]));
  for (const [sentence, item] of cards) if (!next.has(sentence)) item.remove();
  let follower = list.firstChild;
  for (const item of next.values()) {
    if (item === follower) follower = item.nextSibling;
    else list.insertBefore(item, follower);
  }
  cards = next;
}

/** A list that is too short to scroll so far gets room at its end. */
function scrollPane(top) {
  if (top <= 0) list.style.minHeight = "";
  else if (top > pane.scrollHeight - pane.clientHeight + 1) list.style.minHeight = `${top + pane.clientHeight}px`;
  pane.scrollTop = top;
}

function draw(changed) {
  const any = (...keys) => keys.some((key) => changed.has(key));
  const hadFocus = list.contains(document.activeElement);
  const fromTop = any("doc", "list", "query", "leftOut");
  if (fromTop) arrange([]);
  const [drawn, shown] = [drawnClaims(), wanted()];
  const staying = new Set(shown);
  const inUse = [hadFocus && current, state.open, current, ...drawn];
  const used = cards.get(inView(inUse.filter((sentence) => staying.has(sentence))));
  // A card may grow above the field that is being typed in.
  const anchor = used?.querySelector(":is(input, textarea):focus") ?? used;
  const height = anchor?.getBoundingClientRect().top;

  const touched = [current, drawnOpen, state.open];
  if (any("open") && state.open) current = state.open;
  if (!staying.has(current)) {
    const at = drawn.indexOf(current);
    current =
      drawn.slice(at + 1).find((other) => staying.has(other)) ??
      drawn.findLast((other) => staying.has(other)) ??
      shown[0];
  }
  if (any("marked") && !any("claims")) {
    const claimOf = (sentence) => sentence.group ?? sentence;
    const marked = new Set(state.marked.map(([, index]) => claimOf(state.doc.sentences[index])));
    touched.push(...drawn.filter((sentence) => marked.has(claimOf(sentence))));
  }
  arrange(shown);
  repaint(any("claims", "limit") ? drawn : [...touched, current, ...(any("enriched") ? state.enriched : [])]);
  drawnOpen = state.open;

  if (fromTop) scrollPane(0);
  else if (anchor?.offsetParent) scrollPane(pane.scrollTop + anchor.getBoundingClientRect().top - height);
  if (hadFocus && !list.contains(document.activeElement)) cards.get(current)?.focus({ preventScroll: true });
  if (any("open")) reveal(cards.get(state.open), pane);
}

watch(["claims", "limit", "open", "marked", "enriched", "technical"], draw);
list.addEventListener("focusin", (event) => makeCurrent(sentenceAt(event.target.closest(".claim"))));
