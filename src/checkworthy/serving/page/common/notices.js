// Work in progress, and short messages that go away by themselves.

import { $, button, el } from "./dom.js";

const SHORT_MS = 2500;
const LONG_MS = 20_000;

const running = new Map();
let fading;

/** Run `work(signal)` in place of earlier work in the same lane. Other lanes go on. Returns whether it was not cancelled. */
export async function inLane(lane, label, work) {
  cancel(lane);
  const mine = new AbortController();
  running.set(lane, mine);
  const stop = button("Cancel", { onclick: () => mine.abort() });
  const row = el("p", { className: "notice" }, el("span", { className: "spinner" }), label, stop);
  $("busy").append(row);
  try {
    await work(mine.signal);
    return true;
  } catch (error) {
    if (!mine.signal.aborted) throw error;
    return false;
  } finally {
    row.remove();
    if (running.get(lane) === mine) running.delete(lane);
  }
}

export const cancel = (lane) => running.get(lane)?.abort();

/** For screen readers alone: what others see happen on the page. */
export function announce(text) {
  $("announced").replaceChildren(el("span", {}, text));
}

/** A message may name a speaker or a file. */
export function clearMessages() {
  $("said").replaceChildren();
  $("announced").replaceChildren();
}

/** `action` is a button. A message that has one, or is long, stays longer. */
export function say(text, action) {
  clearTimeout(fading);
  const clear = () => $("said").replaceChildren();
  action?.addEventListener("click", clear);
  $("said").replaceChildren(el("p", { className: "toast" }, text, action));
  fading = setTimeout(clear, action || text.length > 80 ? LONG_MS : SHORT_MS);
}
