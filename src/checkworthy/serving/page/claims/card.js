// One claim as the list shows it. A card has no handlers: its controls name an action, which the list carries out.

import { button, el, inLanguageOf } from "../common/dom.js";
import { clock, counted, listed, shownScore } from "../common/wording.js";
import { deskCheck, deskDecider, deskDetails, deskMeta, deskRepeats, deskSource } from "../desk/card-parts.js";
import { KINDS, MOST_CHARACTERS } from "../review/claim-fields.js";
import { occurrences } from "../review/search.js";
import { contextOf, repeatsOf } from "../review/sentences.js";
import { isFlagged, markOf, speakerName, state } from "../review/state.js";
import { canPlay } from "../transcript/recording.js";
import { details } from "./details.js";
import { disputes } from "./disputes.js";
import { explanationOf } from "./explanation.js";
import { checkedBefore, closest } from "./fact-checks.js";
import { markedWords } from "./words.js";

const MOST_REPEATS = 20;
const MOST_NAMES = 3;

/** Every part is always there, if only empty, so that a redrawn card lines up with the old one. */
const part = (className, ...children) => el("div", { className }, ...children);
const tag = (text, className = "") => text && el("span", { className: `tag ${className}` }, text);

function meta(sentence, open) {
  const { speaker, start_time, result, passes } = sentence;
  const listing = state.list === "desk";
  const name = speakerName(speaker) || (open && !listing && "Name the speaker");
  const unsure = result.columns?.unsure_figures;
  const status = !isFlagged(sentence) ? "Below the threshold" : !passes && !listing && "Outside the filters";
  return part(
    "meta",
    name && listing && el("bdi", { className: "who" }, name),
    name &&
      !listing &&
      button(el("bdi", {}, name), { className: "who", title: "Correct the speaker", data: { action: "speaker" } }),
    canPlay(sentence)
      ? button(clock(start_time), { className: "link play", title: "Play from here (P)", data: { action: "play" } })
      : el("span", {}, clock(start_time)),
    deskMeta(sentence),
    tag(KINDS[result.kind]),
    tag(result.needs_context && "Needs context", "plain"),
    tag(unsure && `Recogniser unsure of: ${unsure}`, "doubt"),
    tag(status, "plain"),
  );
}

/** Neighbours, each named where the speaker changes, with a gap shown where sentences were skipped. */
function neighbours(sentences, claim) {
  return sentences.flatMap((sentence, at) => {
    const previous = sentences[at - 1];
    const name = sentence.speaker !== (previous ?? claim).speaker && speakerName(sentence.speaker);
    const next = sentences[at + 1] ?? claim;
    return [
      name && el("span", { className: "who" }, el("bdi", {}, name), ": "),
      el(
        "bdi",
        { ...inLanguageOf(claim), data: sentence.result && { action: "open", index: sentence.index } },
        sentence.text,
      ),
      next.position > sentence.position + 1 ? " … " : " ",
    ];
  });
}

function repeats(sentence, open) {
  const others = repeatsOf(sentence);
  if (!others.length) return [];
  const names = [...new Set(others.map(({ speaker }) => speaker).filter(Boolean))];
  const by = names.length > MOST_NAMES ? counted(names.length, "speaker") : listed(names);
  const line = (other) => {
    const { index, speaker, start_time, text } = other;
    const place = [speakerName(speaker), clock(start_time) || `sentence ${index + 1}`].filter(Boolean).join(", ");
    return el(
      "li",
      {},
      button(place, { className: "link", data: { action: "open", index } }),
      " ",
      el("bdi", inLanguageOf(other), text),
    );
  };
  return [
    el(
      "p",
      {},
      el("b", {}, `Also said ${others.length === 1 ? "once" : `${others.length} times`}`),
      by && `, by ${by}`,
    ),
    open && el("ul", {}, others.slice(0, MOST_REPEATS).map(line)),
  ];
}

function field(tagName, name, label, sentence) {
  const control = el(tagName, {
    name,
    value: markOf(name, sentence) ?? "",
    maxLength: MOST_CHARACTERS[name],
    dir: "auto",
  });
  Object.assign(
    control,
    { placeholder: label, ariaLabel: label, autocomplete: "off" },
    tagName === "textarea" && { rows: 1 },
  );
  if (name === "assignee") control.setAttribute("list", "assignees");
  return control;
}

function handOn(sentence, verdict, open) {
  // A colleague's decision does not take away the field that is being typed in.
  const inUse = (name) => document.activeElement.matches(`.claim[data-index="${sentence.index}"] [name=${name}]`);
  const noted = inUse("note") || verdict === "kept" || (verdict && open) || markOf("note", sentence);
  // The command line and the routes can assign a claim without keeping it.
  const assigned = inUse("assignee") || verdict === "kept" || (!verdict && markOf("assignee", sentence));
  return [
    el("span", { ariaHidden: "true", hidden: !assigned }, "Assign to"),
    Object.assign(field("input", "assignee", "Assign to", sentence), { hidden: !assigned, placeholder: "Name" }),
    Object.assign(field("textarea", "note", "Note", sentence), { hidden: !noted }),
  ];
}

function choices(verdict, open) {
  const choice = (label, action, key) =>
    button(label, {
      className: action,
      title: `${label} (${key})`,
      ariaPressed: String(verdict === action),
      data: { action },
    });
  return [
    choice("Keep", "kept", "K"),
    choice("Dismiss", "dismissed", "D"),
    button(open ? "Less" : "More", { className: "toggle", ariaExpanded: String(open), data: { action: "toggle" } }),
  ];
}

function gutter(sentence, place) {
  if (state.list === "flagged") return part("gutter score", shownScore(sentence.score, state.threshold));
  return state.arrived.has(sentence) ? part("gutter arrived", "Just in") : part("gutter place", place && String(place));
}

/** `place` is the claim's number in a shortlist. Only the `current` card's controls are reached by Tab. */
export function card(sentence, { place, current }) {
  const open = sentence === state.open;
  const verdict = markOf("verdict", sentence);
  const inContext = open || state.list === "shortlist" || state.list === "desk";
  const { before, after } = inContext ? contextOf(state.doc, sentence) : { before: [] };
  const words = markedWords(sentence.text, {
    quote: sentence.quote,
    words: open ? explanationOf(sentence).words : [],
    found: occurrences(sentence, state.pattern),
  });
  const context = (side, sentences) =>
    el(
      "div",
      { className: `context ${side}`, ...(sentence.language && inLanguageOf(sentence)) },
      neighbours(sentences, sentence),
    );
  const item = el(
    "li",
    { className: ["claim", open && "open", verdict].filter(Boolean).join(" "), data: { index: sentence.index } },
    gutter(sentence, place),
    meta(sentence, open),
    part("where", deskSource(sentence)),
    context("before", open ? before : before.filter(({ position }) => position === sentence.position - 1)),
    el("p", { className: "words", ...inLanguageOf(sentence) }, words),
    context("after", open ? after : []),
    part("repeats", repeats(sentence, open), deskRepeats(sentence)),
    part("desk-check", deskCheck(sentence)),
    part("checked", checkedBefore(sentence, open)),
    part("closest", closest(sentence, open)),
    part("disputes", disputes(sentence)),
    part("choices", choices(verdict, open)),
    part("hand-on", handOn(sentence, verdict, open), deskDecider(sentence, verdict)),
    part("details", open && details(sentence)),
    part("history", open && deskDetails(sentence)),
  );
  for (const control of [item, ...item.querySelectorAll("a, button, input, textarea")])
    control.tabIndex = current ? 0 : -1;
  return item;
}
