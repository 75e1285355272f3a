// Beside the desk's list: what is on the air, the member's watches, and what is said most and rising.

import { $, button, el, fill, inLanguageOf } from "../common/dom.js";
import { say } from "../common/notices.js";
import { counted, day, number } from "../common/wording.js";
import { state, watch } from "../review/state.js";
import { showProblem } from "../service/problems.js";
import { addressOfClaim, addressOfClaims, addressOfTranscript } from "./addresses.js";
import { isListing } from "./claims.js";
import { onEvent } from "./events.js";
import { desk, enter } from "./member.js";
import { addWatch, getLiveTranscripts, getTrends, getWatches, markWatchSeen, removeWatch } from "./requests.js";

/** While a feed runs or members decide, the trends are asked for this seldom. */
const TRENDS_MS = 30_000;

function section(id, rows) {
  fill($(id).querySelector("ul"), rows);
  $(id).hidden = !rows.length;
}

/** These stand beside the work, so one that fails is left as it was until the next event. */
const quietly = (draw) => () => isListing() && draw().catch(() => {});
const thenRedraw = (work) => work.then(drawWatches, (error) => showProblem(new Error(error.message)));

const drawLive = quietly(async () => {
  const { results } = await getLiveTranscripts();
  const row = ({ id, title }) =>
    el(
      "li",
      {},
      el("span", { className: "live" }, "Live"),
      el("a", { href: addressOfTranscript(id), dir: "auto" }, title),
    );
  section("on-air", results.map(row));
});

const drawWatches = quietly(async () => {
  const row = ({ id, name, new_hits }) => {
    const act = (label, request) =>
      button(label, { className: "link", ariaLabel: `${label}: ${name}`, onclick: () => thenRedraw(request(id)) });
    const unseen = addressOfClaims({ watch: id, unseen: true });
    return el(
      "li",
      {},
      el("a", { href: addressOfClaims({ watch: id }), dir: "auto" }, name),
      new_hits > 0 && el("a", { href: unseen, className: "tag fresh" }, `${number(new_hits)} new`),
      new_hits > 0 && act("Mark as seen", markWatchSeen),
      act("Stop watching", removeWatch),
    );
  };
  section("watches", (await getWatches()).results.map(row));
});

const drawTrends = quietly(async () => {
  const { since, until, most_said, rising } = await getTrends();
  const row = (claim, rise = "") => {
    const { text, speaker, count, reworded, status, rating } = claim;
    const facts = [
      counted(count, "time") + (reworded ? ` (${number(reworded)} in similar words)` : "") + rise,
      speaker && `as ${speaker} put it`,
      status === "checked" && (rating ? `checked: ${rating}` : "checked"),
    ].filter(Boolean);
    const words = el("a", { href: addressOfClaim(claim), className: "words", ...inLanguageOf(claim) }, text);
    return el(
      "li",
      {},
      words,
      el(
        "small",
        {},
        facts.map((fact, at) => [at > 0 && " · ", el("bdi", {}, fact)]),
      ),
    );
  };
  $("week").textContent = since ? `${day(since)} to ${day(until)}` : "";
  section(
    "most-said",
    most_said.map((claim) => row(claim)),
  );
  section(
    "rising",
    rising.map((claim) => row(claim, `, up from ${number(claim.before)}`)),
  );
  $("no-trends").hidden = most_said.length + rising.length > 0;
});

function drawAll() {
  for (const draw of [drawLive, drawWatches, drawTrends]) draw();
}

$("watch-this").onclick = () => {
  const { search, speaker, kind } = state.review.filters;
  const several = (one) => (one ? [one] : []);
  const added = addWatch({ search, speaker: several(speaker), kind: several(kind) });
  thenRedraw(added.then(() => say("Watching. New hits will show under Watches.")));
};

let trendsTimer = null;
/** The transcripts that this tab has seen go live. */
const told = new Set();

watch(["screen", "desk"], (changed) => {
  if (!desk.entered) for (const id of ["on-air", "watches", "most-said", "rising"]) section(id, []);
  else if (changed.has("screen")) drawAll();
});
onEvent(["watch"], drawWatches);
onEvent(["regrouped"], drawTrends);
onEvent(["sentences", "claim"], () => {
  if (trendsTimer) return;
  trendsTimer = setTimeout(() => {
    trendsTimer = null;
    drawTrends();
  }, TRENDS_MS);
});
onEvent(["forgotten"], () => {
  for (const id of ["on-air", "most-said", "rising"]) section(id, []);
});
onEvent(["transcript", "forgotten", "reset"], () => {
  drawAll();
  enter().catch(() => {});
});
onEvent(["transcript"], ({ id, title, live }) => {
  if (!live || told.has(id) || state.review.id === id) return;
  told.add(id);
  say(`Live now: ${title}`, button("Follow it", { onclick: () => location.assign(addressOfTranscript(id)) }));
});
