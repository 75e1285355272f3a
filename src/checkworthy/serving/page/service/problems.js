// What went wrong, in a reporter's words, with the way out of each.

import { $, button, el, fill } from "../common/dom.js";
import { inLane, say } from "../common/notices.js";
import { columnName, size } from "../common/wording.js";
import { currentKey, service, setKey } from "./api.js";
import { enabled, loadModels, modelsFor, refreshModels } from "./models.js";

// The service words its advice for operators and the command line. Here a control takes its place.
const LANGUAGE = /looks like (.+?), but the model '(.*?)'/;
const COLUMN_ADVICE = /^(.*?) Choose one with --text-column: (.*)/s;
const COLUMN = /(['"])(.*?)\1 \(column (\d+)\)/g;
const BYTE_LIMIT = /too many bytes; the limit is ([\d,]+)/;
const SETTING = / \(CHECKWORTHY_\w+\)/;

const PROBE_MS = 3000;

/** The problem on show: {error, retry}. */
let shown = null;
let probing;

export const plainMessage = (error) => error.message.replace(SETTING, "");

function mend(options) {
  const { retry } = shown;
  hideProblem();
  retry(options);
}

const offer = (label, options, className = "primary") => button(label, { className, onclick: () => mend(options) });

/** A long name comes cut short, so a column is asked for by its place, unless the names are numbers themselves. */
function columnOption([, , name, place]) {
  const label = columnName(name) === name ? `${name} (column ${place})` : columnName(name);
  return el("option", { value: /^\d+$/.test(name) ? name : place }, label);
}

function advice(error, subject, retry) {
  const [, language, model] = (error.code === "language" && error.message.match(LANGUAGE)) || [];
  if (language) {
    const others = modelsFor(language, model).map(({ name }) =>
      offer(`Use ${name}`, { model: name, any_language: false }),
    );
    const none = others.length ? "" : " No model on this service does, so its scores would mean little.";
    const text = `${subject} looks like ${language}, which the model “${model}” does not read.${none}`;
    return { text, offers: [...others, offer("Score it anyway", { any_language: true }, "")] };
  }
  const [, cause, listing] = error.message.match(COLUMN_ADVICE) ?? [];
  if (cause) return { text: cause, columns: [...listing.matchAll(COLUMN)].map(columnOption) };
  const [, limit] = error.message.match(BYTE_LIMIT) ?? [];
  if (limit)
    return { text: `${subject} is too large: this service takes up to ${size(Number(limit.replaceAll(",", "")))}.` };
  if (error.code === "unknown_model") {
    return {
      text: "This service no longer has that model.",
      offers: [offer(`Use ${enabled.default}`, { model: enabled.default })],
    };
  }
  const passing = error.code === "unreachable" || error.status === 408 || error.status >= 500;
  return { text: plainMessage(error), offers: passing && retry ? [offer("Try again")] : [] };
}

/** `retry(options)` is called with the reading options that the user has mended. `subject` names what was sent. */
export function showProblem(error, retry, subject = "The text") {
  hideProblem();
  const { text, offers = [], columns = [] } = advice(error, subject, retry);
  shown = { error, retry };
  $("problem-text").textContent = text;
  $("key-form").hidden = error.code !== "key";
  $("problem").classList.toggle("asking", error.code === "key" && !currentKey());
  $("column-form").hidden = !columns.length;
  fill($("column"), columns);
  fill($("offers"), offers);
  $("problem").hidden = false;
  ([$("key"), $("column")].find((control) => control.offsetParent) ?? $("problem")).focus();
  if (error.code === "unreachable") probing = setInterval(() => loadModels().catch(noteAnswer), PROBE_MS);
}

export function hideProblem() {
  clearInterval(probing);
  $("problem").hidden = true;
  $("problem-text").textContent = "";
  shown = null;
}

/** Do `work` in a lane of its own, and show what goes wrong. Returns whether it was done. */
export function attempt({ lane, label, subject, retry }, work) {
  hideProblem();
  return inLane(lane, label, work).catch(async (error) => {
    // The way out of these is another model.
    if (error.code === "unknown_model" || error.code === "language") await refreshModels();
    showProblem(error, retry, subject);
    return false;
  });
}

/** Any answer, even a refusal, ends the complaint that there is none. The work is not sent again unasked. */
function noteAnswer(answer) {
  if (shown?.error.code !== "unreachable" || answer.code === "unreachable") return;
  const { retry } = shown;
  hideProblem();
  say("The service answers again.", button("Try again", { onclick: () => retry() }));
}

service.addEventListener("answer", noteAnswer);
$("dismiss").onclick = hideProblem;
$("column-form").onsubmit = (event) => {
  event.preventDefault();
  mend({ text_column: $("column").value });
};
$("key-form").onsubmit = (event) => {
  event.preventDefault();
  setKey($("key").value.trim());
  $("key").value = "";
  mend();
};
