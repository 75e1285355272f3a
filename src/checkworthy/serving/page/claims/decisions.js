// What the user decides about the open review, and the way back from each decision.

import { $ } from "../common/dom.js";
import { announce, say } from "../common/notices.js";
import { counted } from "../common/wording.js";
import { CLAIM_FIELDS, disputed } from "../review/review.js";
import { holderOf, markOf, ownMark, state, watch } from "../review/state.js";
import { mark } from "../stores/store.js";

/** By review, this tab's steps: what each was, its sentence's index, and its [field, index, before, after]. */
const histories = new WeakMap();
const history = () => histories.get(state.review) ?? histories.set(state.review, []).get(state.review);

/** The step that the field with the focus is adding to. */
let typing = null;

function drawUndo() {
  const last = history().at(-1);
  $("undo").disabled = !last;
  $("undo").title = last ? `Undo: ${last.label}` : "";
}

const move = (field, sentence, after) => [field, sentence.index, ownMark(field, sentence) ?? null, after];

function step(label, { index }, moves) {
  history().push({ label, index, moves });
  mark(moves.map(([field, at, , after]) => [field, at, after]));
  drawUndo();
}

/** A claim's marks stay together on one of the times that it was said: on the desk its best, else the first marked. */
function placeFor(field, sentence) {
  if (sentence.claim) return sentence.group[0];
  return [field, ...CLAIM_FIELDS].map((one) => holderOf(one, sentence)).find(Boolean) ?? sentence;
}

const endDispute = (field, sentence) =>
  [holderOf(disputed(field), sentence)].filter(Boolean).map((holder) => move(disputed(field), holder, null));

/** `verdict` is "kept", "dismissed", or null to leave the claim undecided. It covers the claim's repeats. */
export function decide(sentence, verdict) {
  const ended = endDispute("verdict", sentence);
  if ((markOf("verdict", sentence) ?? null) === verdict && !ended.length) return;
  const label = { kept: "Claim kept", dismissed: "Claim dismissed" }[verdict] ?? "Decision taken back";
  const decided = (sentence.group ?? []).filter((other) => ownMark("verdict", other));
  const places = decided.length ? decided : [placeFor("verdict", sentence)];
  step(label, sentence, [...places.map((place) => move("verdict", place, verdict)), ...ended]);
  announce(label);
}

/** An empty name makes the speaker unknown. */
export function nameSpeaker(sentences, name) {
  const label = `${counted(sentences.length, "sentence")} given to ${name || "an unknown speaker"}`;
  const moves = sentences.flatMap((sentence) => [
    move("speaker", sentence, name === (sentence.result.speaker ?? "") ? null : name),
    ...endDispute("speaker", sentence),
  ]);
  step(label, sentences[0], moves);
  say(label);
}

const written = (field) => (field === "note" ? "Note written" : "Claim assigned");

/** The assignee or the note. All that is typed in one visit to the field is one step. */
export function annotate(sentence, field, text) {
  const next = move(field, placeFor(field, sentence), text || null);
  const [before] = typing && typing === history().at(-1) ? history().pop().moves : [];
  step(written(field), sentence, [before ? next.with(2, before[2]) : next]);
  typing = history().at(-1);
}

export function endTyping() {
  typing = null;
}

/** Choose one of the answers that colleagues gave. For a speaker, wherever they gave those same answers. */
export function settle(sentence, field, value) {
  if (field === "verdict") return decide(sentence, value);
  if (field !== "speaker") {
    const chosen = move(field, placeFor(field, sentence), value || null);
    return step(written(field), sentence, [chosen, ...endDispute(field, sentence)]);
  }
  const answers = (one) => JSON.stringify(ownMark(disputed(field), one));
  const alike = state.doc.sentences.filter((other) => answers(other) === answers(sentence));
  nameSpeaker(alike, value);
}

/** Take back the last step, except where somebody has changed it since. Returns the sentence that it was made on. */
export function undo() {
  const last = history().pop();
  if (!last) return null;
  const standing = last.moves.filter(([field, index, , after]) => (ownMark(field, { index }) ?? null) === after);
  mark(standing.map(([field, index, before]) => [field, index, before]));
  drawUndo();
  say(
    standing.length ? `Undone: ${last.label}` : "Not undone: it has been changed since, by a colleague or another tab",
  );
  return state.doc.sentences[last.index];
}

watch(["doc"], drawUndo);
