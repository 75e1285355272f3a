// What the user decides about the open review, and the way back from each decision.

import { $ } from "../common/dom.js";
import { announce, say } from "../common/notices.js";
import { counted } from "../common/wording.js";
import { markOf, state, watch } from "../review/state.js";
import { mark } from "../stores/browser.js";

/** By review, this tab's steps: what each was, and its [field, index, before, after]. */
const histories = new WeakMap();
const history = () => histories.get(state.review) ?? histories.set(state.review, []).get(state.review);

function drawUndo() {
  const last = history().at(-1);
  $("undo").disabled = !last;
  $("undo").title = last ? `Undo: ${last.label}` : "";
}

function step(label, field, sentences, valueFor) {
  const moves = sentences.map((sentence) => [
    field,
    sentence.index,
    markOf(field, sentence) ?? null,
    valueFor(sentence),
  ]);
  history().push({ label, moves });
  mark(moves.map(([, index, , after]) => [field, index, after]));
  drawUndo();
}

/** `verdict` is "kept", "dismissed", or null to leave the claim undecided. */
export function decide(sentence, verdict) {
  if ((markOf("verdict", sentence) ?? null) === verdict) return;
  const label = { kept: "Claim kept", dismissed: "Claim dismissed" }[verdict] ?? "Decision taken back";
  step(label, "verdict", [sentence], () => verdict);
  announce(label);
}

/** An empty name makes the speaker unknown. */
export function nameSpeaker(sentences, name) {
  const label = `${counted(sentences.length, "sentence")} given to ${name || "an unknown speaker"}`;
  step(label, "speaker", sentences, ({ result }) => (name === (result.speaker ?? "") ? null : name));
  say(label);
}

/** The assignee or the note. A text field has its own undo. */
export function annotate(sentence, field, text) {
  mark([[field, sentence.index, text || null]]);
}

/** Take back the last step, except where another tab has decided since. Returns the sentence that it began at. */
export function undo() {
  const last = history().pop();
  if (!last) return null;
  const standing = last.moves.filter(([field, index, , after]) => (markOf(field, { index }) ?? null) === after);
  mark(standing.map(([field, index, before]) => [field, index, before]));
  drawUndo();
  say(standing.length ? `Undone: ${last.label}` : "Not undone: it has been changed since, in another tab");
  return state.doc.sentences[last.moves[0][1]];
}

watch(["doc"], drawUndo);
