// What an opened claim shows under its words: why, in what context, and from which row.

import { clock, el } from "./dom.js";
import { excerpt, explanationOf, graded, requestExplanation, signed } from "./explanation.js";
import { speakerName, state, update } from "./state.js";

const HEAVIEST_WORDS = 6;

const fact = (name, ...content) => [el("dt", {}, name), el("dd", {}, ...content)];
const action = (label, onclick, className = "") => el("button", { type: "button", className, onclick }, label);

function weights(attributions) {
  const words = graded(attributions).filter(({ level }) => level).sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const chips = words.slice(0, HEAVIEST_WORDS).map(({ text, weight, level }) =>
    el("li", { className: `level${level}` }, el("bdi", {}, text), " ", el("span", {}, signed(weight))),
  );
  return chips.length ? el("ul", { className: "weights" }, ...chips) : "No word stands out.";
}

function reduction(text, reduced) {
  if (reduced.empty) return ["Nothing: the label holds with every word removed."];
  return [
    el("bdi", { className: "reduced" }, excerpt(text, reduced)),
    el("small", {}, `The underlined words alone score ${reduced.score.toFixed(2)}.`),
  ];
}

function waiting() {
  if (!state.explaining.error) return [el("span", { className: "spinner" }), " Weighing the words…"];
  const retry = () => {
    requestExplanation();
    update({ explaining: {} });
  };
  return [state.explaining.error, " ", action("Try again", retry, "link")];
}

/** A neighbour is named where somebody else said it. */
function context(name, sentence, step) {
  const neighbour = state.doc.sentences[sentence.at + step];
  if (!neighbour) return [];
  const speaker = neighbour.speaker !== sentence.speaker && speakerName(neighbour.speaker);
  return fact(name, speaker && el("bdi", { className: "who" }, speaker), speaker && ": ", el("bdi", {}, neighbour.text));
}

function copyButton({ text, speaker, start_time }) {
  const credit = [speaker, clock(start_time)].filter(Boolean).join(", ");
  return action("Copy quote", ({ target }) =>
    navigator.clipboard.writeText(`“${text}”${credit && ` (${credit})`}`).then(
      () => (target.textContent = "Copied"),
      () => (target.textContent = "The browser refused to copy"),
    ),
  );
}

function showInTranscript() {
  update({ view: "transcript" });
  document.getElementById("transcript").focus({ preventScroll: true });
}

export function details(sentence) {
  const { attributions, reduced } = explanationOf(sentence);
  const columns = Object.entries(sentence.columns ?? {}).filter(([, value]) => value);
  const facts = [
    ...fact("Key words", ...(attributions ? [weights(attributions)] : waiting())),
    ...(attributions ? fact("Reduces to", ...(reduced ? reduction(sentence.text, reduced) : waiting())) : []),
    ...context("Before", sentence, -1),
    ...context("After", sentence, 1),
    ...columns.flatMap(([name, value]) => fact(name, value)),
  ];
  return el(
    "div",
    { className: "details" },
    el("dl", {}, ...facts),
    el("div", { className: "row" }, navigator.clipboard && copyButton(sentence), action("Show in transcript", showInTranscript)),
  );
}
