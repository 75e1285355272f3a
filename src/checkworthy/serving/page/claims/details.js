// What an open claim shows under its words: a legend, its row's other columns, and on request the figures.

import { button, el, link } from "../common/dom.js";
import { columnName, isUnnamed, shownScore, shownThreshold, signed } from "../common/wording.js";
import { state } from "../review/state.js";
import { enabled } from "../service/models.js";
import { explanationOf, modelOf, thresholdOf } from "./explanation.js";
import { isPartial } from "./words.js";

const HEAVIEST_WORDS = 6;
const TOLD_ELSEWHERE = new Set(["machine_transcribed_by", "unsure_figures"]);

const fact = (name, ...content) => [el("dt", {}, name), el("dd", {}, ...content)];
const action = (label, name, properties) => button(label, { className: "link", data: { action: name }, ...properties });
const swatch = (level, text) => el("span", { className: `swatch level${level}` }, text);

function legend(sentence, { words }) {
  if (sentence.failure) return [sentence.failure, " ", action("Try again", "explain")];
  if (!words) return [el("span", {}, el("span", { className: "spinner" }), " Finding the words that count…")];
  return [
    el("span", {}, "Makes it worth checking: ", swatch(1, "a little"), swatch(2, "more"), swatch(3, "most")),
    words.some(({ level }) => level < 0) && swatch(-1, "counts against"),
    isPartial(sentence.quote, sentence.text) && el("u", { className: "quote" }, "the claim itself"),
  ];
}

function weights(words) {
  const chips = words
    .filter(({ level }) => level)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, HEAVIEST_WORDS)
    .map(({ text, weight, level }) =>
      el("li", { className: `level${level}` }, el("bdi", {}, text), " ", el("span", {}, signed(weight))),
    );
  return chips.length ? el("ul", { className: "weights" }, chips) : "No word stands out.";
}

function reduction(reduced, excerpt) {
  if (reduced.empty) return ["Nothing: it stays on this side of the threshold with every word removed."];
  return [
    el("bdi", { className: "reduced" }, excerpt),
    el("small", {}, `These words alone score ${reduced.score.toFixed(2)}.`),
  ];
}

function figures(sentence, { words, reduced, excerpt }) {
  const threshold = thresholdOf(sentence);
  return [
    fact(
      "Score",
      `${shownScore(sentence.score, threshold)} from ${modelOf(sentence)}, flagged from ${shownThreshold(threshold)}`,
    ),
    words ? fact("Word weights", weights(words)) : [],
    reduced ? fact("Reduces to", reduction(reduced, excerpt)) : [],
  ].flat();
}

export function details(sentence) {
  const { technical } = state;
  const explanation = explanationOf(sentence);
  const columns = Object.entries(sentence.result.columns ?? {}).filter(
    ([name, value]) => value && !TOLD_ELSEWHERE.has(name) && (technical || !isUnnamed(name)),
  );
  return [
    el("p", { className: "legend" }, enabled.explanations && legend(sentence, explanation)),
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
