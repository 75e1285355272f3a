// What the service has enabled.

import { el, fill } from "../common/dom.js";
import { languageName } from "../common/wording.js";
import { update } from "../review/state.js";
import { listModels } from "./api.js";

/** The reply of /v1/models, once it has come. */
export const enabled = { default: "", models: [], max_upload_bytes: Infinity, fact_checks: false, explanations: true };

/** Asked anew whenever it matters, since the service may have been restarted with other models. */
export async function loadModels() {
  const known = JSON.stringify(enabled);
  Object.assign(enabled, await listModels());
  if (JSON.stringify(enabled) !== known) update({ enabled });
}

export const refreshModels = () => loadModels().catch(() => {});

/** A saved review may have been scored by a model that this service lacks. Its name is shown all the same. */
export function offerModels(select, chosen) {
  const options = enabled.models.map(({ name, description }) =>
    el("option", { value: name, title: description }, name),
  );
  if (!options.some(({ value }) => value === chosen))
    options.push(el("option", { value: chosen, disabled: true }, chosen));
  fill(select, options);
  select.value = chosen;
}

/** The choice shows only where the enabled models read several languages. */
export function offerLanguages(select) {
  const chosen = select.value;
  const codes = new Set([chosen, ...enabled.models.flatMap(({ languages }) => languages)].filter(Boolean));
  const options = [...codes].map((value) => el("option", { value }, languageName(value)));
  fill(select, [el("option", { value: "" }, "Detect it"), ...options.sort((a, b) => a.text.localeCompare(b.text))]);
  select.value = chosen;
  select.parentNode.hidden = codes.size < 2;
}

/** The enabled models that do the same job as `model`, in a language that is given by its English name. */
export function modelsFor(language, model) {
  const isIt = (code) => languageName(code) === language;
  const { task } = enabled.models.find(({ name }) => name === model) ?? {};
  return enabled.models.filter(
    (other) => other.task === task && (!other.languages.length || other.languages.some(isIt)),
  );
}
