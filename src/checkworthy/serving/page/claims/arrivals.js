// Claims that come while a list is on the screen. They join its end and nothing moves, so the latest shows above it too.

import { $, el, inLanguageOf } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { clock, number } from "../common/wording.js";
import { speakerName, state, update, watch } from "../review/state.js";
import { focusClaim } from "./list.js";

let latest = null;

watch(["claims", "grown"], (changed) => {
  const { live } = state.review;
  const last = (claims) => [...claims].sort((a, b) => a.index - b.index).at(-1);
  const newest = changed.has("doc") ? last(live ? state.claims : []) : (last(state.arrived) ?? latest);
  if (state.arrived.size && newest !== latest && live) announce(`New claim: ${newest.text}`);
  latest = newest;
  $("live").hidden = !live;
  // It keeps its room when the feed ends, or the list would jump.
  if (live || changed.has("doc")) $("latest").hidden = !live;
  $("latest").disabled = !latest;
  const credit = latest && [speakerName(latest.speaker), clock(latest.start_time)].filter(Boolean).join(", ");
  $("latest").replaceChildren(
    el("small", {}, latest ? "Latest claim" : "The next claim will show here.", credit && el("bdi", {}, `: ${credit}`)),
    el("span", { className: "words", ...(latest && inLanguageOf(latest)) }, latest?.text),
  );
  $("sort-again").hidden = !state.arrived.size;
  $("sort-again").textContent = `Sort in ${number(state.arrived.size)} new`;
});

$("latest").onclick = () => {
  update({ open: latest });
  focusClaim(latest);
};
$("sort-again").onclick = () => {
  if (state.review.reload) state.review.reload();
  else update({ list: state.list, open: null });
};
