// What colleagues do, as it happens. After a break the stream goes on from the last event, so none is missed.

import { announceChange } from "../stores/library.js";
import { openEvents } from "./requests.js";

const RETRY_MS = { least: 250, most: 5000 };
/** The service writes at least every ten seconds, so a longer silence is a connection that has died unnoticed. */
const SILENCE_MS = 30_000;

const handlers = [];
let last = null;
let listening = null;
let broken = false;

export const isCutOff = () => broken;

/** Beside the service's own kinds of event there is "refused": the key no longer opens the desk. */
export function onEvent(kinds, handle) {
  handlers.push([kinds, handle]);
}

function tell(kind, data) {
  for (const [kinds, handle] of handlers) if (kinds.includes(kind)) handle(data);
}

function take(frame) {
  const fields = Object.fromEntries(frame.split("\n").map((line) => line.split(/: ?(.*)/s)));
  last = fields.id ?? last;
  if (fields.event) tell(fields.event, JSON.parse(fields.data));
}

function setBroken(now) {
  if (broken === now) return;
  broken = now;
  announceChange();
}

async function read(signal) {
  const reader = (await openEvents(last, signal)).pipeThrough(new TextDecoderStream()).getReader();
  setBroken(false);
  let rest = "";
  while (true) {
    const patience = setTimeout(() => reader.cancel(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(patience));
    if (done || signal.aborted) return;
    const frames = (rest + value).split("\n\n");
    rest = frames.pop();
    for (const frame of frames) take(frame);
  }
}

async function listen(signal) {
  let pause = RETRY_MS.least;
  while (!signal.aborted) {
    const error = await read(signal).catch((error) => error);
    if (signal.aborted) return;
    if (error?.code === "key") return tell("refused", error);
    setBroken(Boolean(error));
    pause = error ? Math.min(2 * pause, RETRY_MS.most) : RETRY_MS.least;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** Hear what has happened since a reply that is now on the screen. With null, stop. */
export function listenAfter(id) {
  last = id;
  listening?.abort();
  listening = new AbortController();
  // A browser has six connections to a service for all its tabs, so one that is out of sight gives its own back.
  if (id !== null && !document.hidden) listen(listening.signal);
}

document.addEventListener("visibilitychange", () => listenAfter(last));
