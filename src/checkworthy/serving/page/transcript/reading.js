// How the open review was read and scored. Changing any of it scores the review's own bytes again.

import { $, el, fill } from "../common/dom.js";
import { columnName } from "../common/wording.js";
import { hasLines, pending, rescore } from "../intake/scoring.js";
import { titleOf } from "../review/review.js";
import { state, update, watch } from "../review/state.js";
import { offerModels } from "../service/models.js";
import { storeOf } from "../stores/store.js";

function offerColumns(chosen = "") {
  const others = new Set(state.doc.sentences.flatMap(({ result }) => Object.keys(result.columns ?? {})));
  const label = (name) => (/^\d+$/.test(name) && !others.has(name) ? `Column ${name}` : columnName(name));
  const names = new Set([chosen, ...others].filter(Boolean));
  fill($("text-column"), [
    el("option", { value: "" }, "Found automatically"),
    ...[...names].map((value) => el("option", { value }, label(value))),
  ]);
  $("text-column").value = chosen;
  $("column-group").hidden = !names.size;
}

watch(["doc", "enabled", "pending"], () => {
  const { id, source, scoring } = state.review;
  const { model, lines, text_column, said_by } = pending.get(id) ?? { ...source.options, model: scoring.model };
  offerModels($("model"), model || scoring.model);
  offerColumns(text_column ?? "");
  $("lines").checked = lines;
  $("said-by").value = said_by ?? "";
  $("said-by-group").hidden = !said_by && scoring.sentences.some(({ speaker }) => speaker);
  $("lines-group").hidden = !hasLines(source.name);
});

watch(["doc", "renamed"], (changed) => {
  for (const [field, value] of [
    [$("name"), titleOf(state.review)],
    [$("date"), state.review.date ?? ""],
  ])
    if (changed.has("doc") || field !== document.activeElement) field.value = value;
  $("end-live").hidden = !state.review.live;
});

// A date is valid long before its year is typed to the end.
$("date").onblur = () => {
  if ($("date").value && $("date").value !== state.review.date)
    state.review.store.change(state.review, { date: $("date").value });
};
$("date").onkeydown = ({ key }) => {
  if (key === "Enter") $("date").blur();
};
$("end-live").onclick = () => {
  if (confirm("End this feed for everybody? It will take no more text."))
    state.review.store.change(state.review, { live: false });
};

$("name").onchange = () => {
  const { review } = state;
  $("name").value = $("name").value.trim() || titleOf(review);
  storeOf(review).rename(review, $("name").value);
  update({ renamed: review });
};
$("said-by").onchange = () => rescore(state.review, { said_by: $("said-by").value.trim() });
// Another model may read the language, and says so if it does not.
$("model").onchange = () => rescore(state.review, { model: $("model").value, any_language: false });
$("lines").onchange = () => rescore(state.review, { lines: $("lines").checked });
$("text-column").onchange = () => rescore(state.review, { text_column: $("text-column").value });
