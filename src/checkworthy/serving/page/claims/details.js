// What an open claim shows under its words: a legend, its row's other columns, and on request the figures.

import { button, el, link } from "../common/dom.js";
import { columnName, isUnnamed, shownThreshold, signed } from "../common/wording.js";
import { state } from "../review/state.js";
import { explanationOf } from "./explanation.js";
import { excerpt, graded, isPartial } from "./words.js";

const HEAVIEST_WORDS = 6;

const fact = (name, ...content) => [el("dt", {}, name), el("dd", {}, ...content)];
const action = (label, name, properties) => button(label, { className: "link", data: { action: name }, ...properties });
const swatch = (level, text) => el("span", { className: `swatch level${level}` }, text);

function legend(sentence, { attributions }) {
  if (sentence.failure) return [sentence.failure, " ", action("Try again", "explain")];
  if (!attributions) return [el("span", {}, el("span", { className: "spinner" }), " Finding the words that count…")];
  return [
    el("span", {}, "Makes it worth checking: ", swatch(1, "a little"), swatch(2, "more"), swatch(3, "most")),
    graded(attributions).some(({ level }) => level < 0) && swatch(-1, "counts against"),
    isPartial(sentence.quote, sentence.text) && el("u", { className: "quote" }, "the claim itself"),
  ];
}

function weights(attributions) {
  const words = graded(attributions)
    .filter(({ level }) => level)
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const chips = words
    .slice(0, HEAVIEST_WORDS)
    .map(({ text, weight, level }) =>
      el("li", { className: `level${level}` }, el("bdi", {}, text), " ", el("span", {}, signed(weight))),
    );
  return chips.length ? el("ul", { className: "weights" }, chips) : "No word stands out.";
}

function reduction(text, reduced) {
  if (reduced.empty) return ["Nothing: it stays on this side of the threshold with every word removed."];
  return [
    el("bdi", { className: "reduced" }, excerpt(text, reduced)),
    el("small", {}, `These words alone score ${reduced.score.toFixed(2)}.`),
  ];
}

function figures(sentence, { attributions, reduced }) {
  return [
    fact("Score", `${sentence.shown} from ${state.doc.model}, which flags from ${shownThreshold(state.threshold)}`),
    attributions ? fact("Word weights", weights(attributions)) : [],
    reduced ? fact("Reduces to", reduction(sentence.text, reduced)) : [],
  ].flat();
}

export function details(sentence) {
  const { technical } = state;
  const explanation = explanationOf(sentence);
  const columns = Object.entries(sentence.result.columns ?? {}).filter(
    ([name, value]) => value && (technical || !isUnnamed(name)),
  );
  return [
    el("p", { className: "legend" }, legend(sentence, explanation)),
    el(
      "div",
      { className: "row" },
      action("Show in transcript", "transcript"),
      navigator.clipboard && action("Copy quote", "copy"),
      action(technical ? "Hide details" : "Show details", "technical", { ariaExpanded: String(technical) }),
    ),
    el(
      "dl",
      {},
      columns.flatMap(([name, value]) => fact(columnName(name).replaceAll("_", " "), link(value, value))),
      technical && figures(sentence, explanation),
    ),
  ];
}
