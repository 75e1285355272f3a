// Work in progress, and problems with the way out of each.

import { setKey } from "./api.js";
import { $, el, fill } from "./dom.js";

// The service words its advice for the command line. Here a control takes its place.
const LANGUAGE_ADVICE = / To score it anyway, pass --any-language.*/;
const COLUMN_ADVICE = /^(.*?) Choose one with --text-column: (.*)/s;
const COLUMN = /(['"])(.*?)\1 \(column (\d+)\)/g;

let running = null;
let remedy = () => {};

/**
 * Run `work(signal)` in place of any earlier work. When it fails for a reason that the user can mend,
 * `retry(options)` is called with the mended options. Resolves to false if it failed or was cancelled.
 */
export async function attempt(label, work, retry) {
  running?.abort();
  const mine = (running = new AbortController());
  $("problem").hidden = true;
  $("busy-text").textContent = label;
  $("busy").hidden = false;
  try {
    await work(mine.signal);
  } catch (error) {
    if (!mine.signal.aborted) showProblem(error, retry);
    return running !== mine;
  } finally {
    if (running === mine) $("busy").hidden = true;
  }
  return true;
}

/** A long name comes cut short, so a column is asked for by its place, unless the names are numbers themselves. */
function columnOption({ name, place }) {
  return el("option", { value: /^\d+$/.test(name) ? name : place }, `${name} (column ${place})`);
}

export function showProblem(error, retry) {
  const [, cause, listing = ""] = error.message.match(COLUMN_ADVICE) ?? [];
  const columns = [...listing.matchAll(COLUMN)].map(([, , name, place]) => ({ name, place }));
  remedy = retry;
  $("problem-text").textContent = columns.length ? cause : error.message.replace(LANGUAGE_ADVICE, "");
  $("key-form").hidden = error.status !== 401;
  $("insist").hidden = error.code !== "language";
  $("column-form").hidden = !columns.length;
  fill($("column"), columns.map(columnOption));
  $("problem").hidden = false;
  ([$("key"), $("column")].find((control) => control.offsetParent) ?? $("problem")).focus();
}

function mend(event, options) {
  event.preventDefault();
  $("problem").hidden = true;
  remedy(options);
}

$("cancel").onclick = () => running.abort();
$("dismiss").onclick = () => ($("problem").hidden = true);
$("insist").onclick = (event) => mend(event, { any_language: true });
$("column-form").onsubmit = (event) => mend(event, { text_column: $("column").value });
$("key-form").onsubmit = (event) => {
  setKey($("key").value.trim());
  $("key").value = "";
  mend(event);
};
