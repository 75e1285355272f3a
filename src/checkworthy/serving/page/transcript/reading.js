// How the open review was read and scored. Changing any of it scores the review's own bytes again.

import { $, el, fill } from "../common/dom.js";
import { columnName } from "../common/wording.js";
import { hasLines, pending, rescore } from "../intake/scoring.js";
import { state, watch } from "../review/state.js";
import { offerModels } from "../service/models.js";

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
  const { model, lines, text_column } = pending.get(id) ?? { ...source.options, model: scoring.model };
  offerModels($("model"), model);
  offerColumns(text_column ?? "");
  $("lines").checked = lines;
  $("lines-group").hidden = !hasLines(source.name);
});

$("model").onchange = () => rescore(state.review, { model: $("model").value });
$("lines").onchange = () => rescore(state.review, { lines: $("lines").checked });
$("text-column").onchange = () => rescore(state.review, { text_column: $("text-column").value });
