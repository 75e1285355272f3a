// The desk's transcripts on the first screen, and adding to them.

import { $, button, el, fill } from "../common/dom.js";
import { say } from "../common/notices.js";
import { counted, day, today } from "../common/wording.js";
import { watch } from "../review/state.js";
import { isReviewing } from "../screens.js";
import { attempt, showProblem } from "../service/problems.js";
import { deskStore } from "../stores/desk.js";
import { addressOfTranscript } from "./addresses.js";
import { onEvent } from "./events.js";
import { desk } from "./member.js";
import { addTranscript } from "./requests.js";

const PAGE = 100;
let shown = PAGE;

/** As in 2026-05-02-briefing.txt. The service reads it, but its own today may not be the member's. */
const DAY_IN_NAME = /(?<!\d)(19|20)\d\d([-_.]?)\d\d\2\d\d(?!\d)/;

/** The form offers today, which counts for less than a file's name. */
export const chosenDay = () => ($("first-date").value === $("first-date").defaultValue ? "" : $("first-date").value);

function offerToday() {
  $("first-date").value = $("first-date").defaultValue = today();
}

/** Returns the transcript's id. */
export async function addToDesk(file, fields, signal) {
  const said = fields.date || (!DAY_IN_NAME.test(file.name) && today());
  const { id, title, date, added, disagreements } = await addTranscript(file, { ...fields, date: said }, signal);
  const disputed = disagreements ? ` It has ${counted(disagreements, "disagreement")} to settle.` : "";
  say(`“${title}” ${added ? "is on the desk" : "was on the desk already"}, dated ${day(date)}.${disputed}`);
  return id;
}

export const openTranscript = (id) => location.assign(addressOfTranscript(id));

function forget({ id, title }) {
  if (!confirm(`Forget “${title}” for the whole desk? Its text is deleted. This cannot be undone.`)) return;
  attempt({ lane: `forget ${id}`, label: "Forgetting…", retry: () => forget({ id, title }) }, () =>
    deskStore.forget(id),
  );
  $("welcome").focus({ preventScroll: true });
}

function row(head) {
  const { id, title, date, live, sentence_count, added_by } = head;
  const facts = [day(date), counted(sentence_count, "sentence"), added_by && `added by ${added_by}`].filter(Boolean);
  const name = el("span", {}, live && el("span", { className: "live" }, "Live"), el("bdi", {}, title));
  return el(
    "li",
    {},
    el("a", { href: addressOfTranscript(id) }, name, el("small", {}, facts.join(" · "))),
    button("Forget", { ariaLabel: `Forget ${title} on the desk`, onclick: () => forget(head) }),
  );
}

async function draw() {
  const wanted = desk.entered && !isReviewing();
  const { heads = [], more } =
    (wanted && (await deskStore.list(shown).catch((error) => showProblem(error, draw)))) || {};
  fill($("desk-transcripts"), heads.map(row));
  $("on-desk").hidden = !heads.length;
  $("older").hidden = !more;
}

$("older").onclick = () => {
  shown += PAGE;
  draw();
};

watch(["doc"], offerToday);
watch(["screen"], draw);
onEvent(["transcript", "forgotten", "reset"], draw);
