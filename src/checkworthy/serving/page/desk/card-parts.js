// What a card shows of the desk's record: where the claim stands, and when it is open, its history.

import { button, el, inLanguageOf, link } from "../common/dom.js";
import { clock, counted, day, moment, number } from "../common/wording.js";
import { state } from "../review/state.js";
import { addressOfClaim, addressOfTranscript } from "./addresses.js";
import { plot } from "./plot.js";

const MOST_TIMES = 100;
const MOST_CHANGES = 20;
/** The fields whose disagreements are only told here. The others have a button for each answer. */
const TOLD = ["status", "rating", "link", "speaker"];
const NEW = "Never said before the day under Since, or the desk’s latest day";
const DECIDED = { kept: "Kept", dismissed: "Dismissed" };

const action = (label, name, data) => button(label, { className: "link", data: { action: name, ...data } });
const heading = (text) => el("p", { className: "label" }, text);
const rated = ({ rating, link: address }) =>
  [
    rating && [": ", el("b", {}, el("bdi", {}, rating))].flat(),
    ". ",
    address && link(address, "Read the check"),
  ].flat();

function whereSaid({ transcript_id, title, date, position, index }) {
  const href = addressOfTranscript(transcript_id, position ?? index);
  return el("a", { href, className: "source", title }, el("span", {}, day(date)), el("bdi", {}, title));
}

/** For the line above the words. */
export function deskMeta({ claim, result }) {
  if (!claim) return [];
  const listing = state.list === "desk";
  return [
    listing && claim.new && el("span", { className: "tag fresh", title: NEW }, "New"),
    claim.status === "checking" && el("span", { className: "tag" }, "Being checked"),
    listing && result.columns?.machine_transcribed_by && el("span", { className: "tag plain" }, "Machine-transcribed"),
  ];
}

/** The line under it, in the desk's list. */
export const deskSource = ({ result }) => state.list === "desk" && whereSaid(result);

/** The desk's own check, of this claim or one like it. */
export function deskCheck({ claim }) {
  if (!claim) return [];
  const similar = (other) =>
    el(
      "p",
      {},
      "The desk checked a similar claim, ",
      el("a", { href: addressOfClaim(other), dir: "auto" }, `“${other.text}”`),
      rated(other),
    );
  const other = ({ field, value, member }) =>
    el(
      "p",
      { className: "differs" },
      `Another ${field} was given${member ? ` by ${member}` : ""}: `,
      el("bdi", {}, value ?? "none"),
    );
  return [
    claim.status === "checked" &&
      el("p", { className: "own" }, el("b", {}, "The desk checked this claim"), rated(claim)),
    ...claim.disagreements.filter(({ field }) => TOLD.includes(field)).map(other),
    ...claim.similar.filter(({ status }) => status === "checked").map(similar),
  ];
}

/** `decided_by` also changes with the status, which then speaks for itself. */
export function deskDecider({ claim }, verdict) {
  if (!verdict || claim?.decision !== verdict || !claim.decided_by || claim.status !== "open") return null;
  const who = el("bdi", {}, claim.decided_by);
  return el("small", { className: "decided" }, `${DECIDED[verdict]} by `, who, `, ${moment(claim.decided_at)}`);
}

/** In a transcript the card lists the repeats in it, so this speaks only where there are more. */
export function deskRepeats({ claim, group }) {
  if (!claim || claim.times_said <= group.length) return [];
  const { times_said, first_said, last_said } = claim;
  const when = first_said === last_said ? `on ${day(first_said)}` : `from ${day(first_said)} to ${day(last_said)}`;
  return [el("p", {}, el("b", {}, `Said ${number(times_said)} times`), first_said && ` ${when}`)];
}

function timeSaid(said, several) {
  const { transcript_id, index, speaker, start_time, text } = said;
  return el(
    "li",
    {},
    el(
      "p",
      { className: "meta" },
      el("b", {}, el("bdi", {}, speaker ?? "Speaker unknown")),
      el("span", {}, clock(start_time)),
      whereSaid(said),
      several && action("Not the same claim", "split", { transcript: transcript_id, position: index }),
    ),
    el("p", inLanguageOf(said), text),
  );
}

function claimAlike(other) {
  const { id, speaker, date, text } = other;
  const who = el("b", {}, el("bdi", {}, speaker ?? "Speaker unknown"));
  const join = action("Same claim: join them", "join", { other: id });
  return el(
    "li",
    {},
    el("p", { className: "meta" }, who, el("span", {}, day(date)), join),
    el("p", { dir: "auto" }, el("a", { href: addressOfClaim(other) }, text)),
  );
}

function change({ member, at, field, value }) {
  const what = value == null ? `cleared the ${field}` : field === "decision" ? `${value} it` : `set the ${field} to `;
  const to = value != null && field !== "decision" && el("bdi", {}, `“${value}”`);
  return el("li", {}, `${moment(at)}: `, el("bdi", {}, member ?? "Somebody"), ` ${what}`, to);
}

function history(record) {
  const times = [record, ...record.repeats].sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
  const unshown = times.length - MOST_TIMES;
  const several = times.length > 1;
  return [
    several && heading("Each time it was said"),
    plot(times.map(({ date }) => date).filter(Boolean)),
    several &&
      el(
        "ul",
        { className: "times" },
        times.slice(0, MOST_TIMES).map((said) => timeSaid(said, several)),
      ),
    unshown > 0 && el("p", {}, `And ${counted(unshown, "earlier time")}.`),
    record.similar.length > 0 && [
      heading("Claims like it"),
      el("ul", { className: "alike" }, record.similar.map(claimAlike)),
    ],
    record.changes.length > 0 && [
      heading("What the desk did"),
      el("ul", {}, record.changes.slice(-MOST_CHANGES).map(change)),
    ],
  ].flat();
}

/** `state.joining` is a claim that waits for the member to find its twin. */
export function deskDetails({ claim, history: record }) {
  if (!claim) return [];
  const { joining } = state;
  const join =
    joining && joining.id !== claim.id
      ? action(`Join with “${joining.text.slice(0, 60)}${joining.text.length > 60 ? "…" : ""}”`, "join", {
          other: joining.id,
        })
      : action(joining ? "Do not join" : "Join with another claim", "pick");
  return [
    el(
      "div",
      { className: "row" },
      action(claim.status === "checked" ? "Change the rating" : "Record the check", "check"),
      join,
    ),
    ...(record ? history(record) : []),
  ];
}
