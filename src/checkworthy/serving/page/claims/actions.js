// What can be done to a claim, by mouse, touch or one key.

import { $, el, fill, holdsSelection } from "../common/dom.js";
import { say } from "../common/notices.js";
import { clock } from "../common/wording.js";
import { addressOfTranscript } from "../desk/addresses.js";
import { desk } from "../desk/member.js";
import { isKept, markOf, state, update, watch } from "../review/state.js";
import { isReviewing } from "../screens.js";
import { play } from "../transcript/recording.js";
import { annotate, decide, endTyping, settle, undo } from "./decisions.js";
import { answersOn } from "./disputes.js";
import { requestExplanation } from "./explanation.js";
import { cardOf, claimInView, currentClaim, drawnClaims, focusClaim, sentenceAt } from "./list.js";
import { askForSpeaker } from "./speaker-dialog.js";

const DOUBLE_CLICK = { ms: 400, pixels: 10 };

/** The last click on Keep or Dismiss, with its card and the id of its review. */
let deciding = null;

/** A decision moves what is under the pointer, so the rest of a double click must not land. Some phones count none. */
function isEcho(event) {
  if (!deciding || deciding.review !== state.review.id) return false;
  const { click, item } = deciding;
  const soon = event.timeStamp - click.timeStamp < DOUBLE_CLICK.ms;
  const near = Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < DOUBLE_CLICK.pixels;
  return event.detail > 1 || (event.detail === 1 && soon && near && !item.contains(event.target));
}

/** What is typed after Keep is a name, not shortcuts. A finger gets no keyboard that it did not ask for. */
const toggleVerdict = (verdict) => (sentence, click) => {
  deciding = { click, item: cardOf(sentence), review: state.review.id };
  decide(sentence, markOf("verdict", sentence) === verdict ? null : verdict);
  if (isKept(sentence) && click.pointerType !== "touch") cardOf(sentence).querySelector("[name=assignee]").focus();
};

function copy({ text, speaker, start_time }) {
  const credit = [speaker, clock(start_time)].filter(Boolean).join(", ");
  navigator.clipboard.writeText(`“${text}”${credit && ` (${credit})`}`).then(
    () => say("Copied"),
    () => say("The browser refused to copy"),
  );
}

/** By the name in a control's `data-action`. Each gets the sentence and the click. */
export const ACTIONS = {
  kept: toggleVerdict("kept"),
  dismissed: toggleVerdict("dismissed"),
  speaker: askForSpeaker,
  copy,
  play,
  settle(sentence, { target }) {
    const { field, answer } = target.dataset;
    settle(sentence, field, answersOn(field, sentence)[answer].value);
  },
  open: (sentence) => update({ open: sentence }),
  toggle: (sentence) => update({ open: state.open === sentence ? null : sentence }),
  technical: () => update({ technical: !state.technical, open: state.open }),
  explain(sentence) {
    requestExplanation();
    update({ enriched: [sentence] });
  },
  transcript(sentence) {
    const { transcript_id, position } = sentence.result;
    if (state.list === "desk") return location.assign(addressOfTranscript(transcript_id, position));
    update({ open: sentence, view: "transcript" });
    $("transcript").focus({ preventScroll: true });
  },
};

$("claims").onmousedown = (event) => {
  if (isEcho(event)) event.preventDefault();
};

$("claims").onclick = (event) => {
  if (isEcho(event)) return event.preventDefault();
  deciding = null;
  const { target } = event;
  const item = target.closest(".claim");
  if (!item || target.closest("a, input, textarea")) return;
  // The end of a drag that selected words to copy is no click.
  if (!target.closest("button") && holdsSelection(item)) return;
  const control = target.closest("[data-action]");
  if (control && (control.matches("button") || item.matches(".open")))
    ACTIONS[control.dataset.action](sentenceAt(control), event);
  else if (!item.matches(".open")) ACTIONS.open(sentenceAt(item));
};

$("claims").oninput = ({ target }) => annotate(sentenceAt(target), target.name, target.value);
$("claims").addEventListener("focusout", endTyping);

function offerAssignees() {
  fill(
    $("assignees"),
    [...new Set([...desk.members, ...state.review.marks.assignee.values()])].map((value) => el("option", { value })),
  );
}
$("claims").onchange = offerAssignees;
watch(["doc", "desk"], offerAssignees);

const beside = (sentence, step) => drawnClaims()[drawnClaims().indexOf(sentence) + step];
const inList = () => $("claims").contains(document.activeElement);
const inTranscript = () => $("transcript").contains(document.activeElement);

/** In the list, a decision moves on to the next claim, which opens if this one was open. */
const decideAndGoOn = (verdict) => (sentence) => {
  const next = beside(sentence, 1);
  decide(sentence, verdict);
  if (inTranscript() || document.activeElement === $("timeline")) return;
  if (next && state.open === sentence) update({ open: next });
  focusClaim(next ?? sentence);
};

const writeIn = (field) => (sentence) => {
  if (!isKept(sentence) && (field === "assignee" || !markOf("verdict", sentence))) decide(sentence, "kept");
  update({ view: "claims", ...(!isKept(sentence) && { open: sentence }) });
  focusClaim(sentence);
  cardOf(sentence).querySelector(`[name=${field}]`).focus();
};

function goToSearch() {
  const search = $(state.list === "desk" ? "desk-search" : "search");
  if (!search.offsetParent) $("filters-toggle").click();
  search.select();
  search.focus();
}

function goToList() {
  if ($("filters-toggle").ariaExpanded === "true") $("filters-toggle").click();
  update({ view: "claims" });
  focusClaim(currentClaim());
}

function takeBack() {
  const sentence = undo();
  if (!inTranscript()) focusClaim(sentence);
}

const ON_CLAIM = {
  k: decideAndGoOn("kept"),
  d: decideAndGoOn("dismissed"),
  a: writeIn("assignee"),
  n: writeIn("note"),
  p: play,
  s: (sentence) => state.list === "desk" || askForSpeaker(sentence),
  t: ACTIONS.transcript,
};

const IN_LIST = {
  ArrowDown: (sentence) => focusClaim(beside(sentence, 1)),
  ArrowUp: (sentence) => focusClaim(beside(sentence, -1)),
  Home: () => focusClaim(drawnClaims()[0]),
  End: () => focusClaim(drawnClaims().at(-1)),
  Escape: () => update({ open: null }),
};

function inField(event) {
  if (event.target.type === "search" && !event.isComposing && (event.key === "Enter" || event.key === "ArrowDown"))
    return goToList;
  const done = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
  return done && !event.isComposing && inList() && (() => focusClaim(currentClaim()));
}

/** What a key does now, if anything. */
function commandFor(event) {
  const { key, target } = event;
  const letter = key?.toLowerCase();
  if (target.matches("textarea, select, input:not([type=checkbox], [type=range])")) return inField(event);
  if (event.ctrlKey || event.metaKey || event.altKey)
    return letter === "z" && !event.shiftKey && !event.altKey && takeBack;
  const sentence = inTranscript() ? state.open : currentClaim();
  if (inList() && key in IN_LIST) return () => IN_LIST[key](sentence);
  if (event.repeat) return null;
  if (target.matches(".claim") && (key === "Enter" || key === " ")) return () => ACTIONS.toggle(sentence);
  if (letter === "u") return takeBack;
  if (key === "/") return goToSearch;
  if (!sentence || !(letter in ON_CLAIM)) return null;
  // Nothing is decided out of sight: the first press shows which claim the next one is about.
  const seen = inTranscript() ? sentence : (claimInView() ?? sentence);
  return seen === sentence ? () => ON_CLAIM[letter](sentence) : () => focusClaim(seen);
}

document.addEventListener("keydown", (event) => {
  const command = isReviewing() && !document.querySelector("dialog[open]") && commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});

$("undo").onclick = takeBack;
