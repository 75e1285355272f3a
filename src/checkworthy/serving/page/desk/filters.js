// The search, filters and tabs of the desk's list. The service applies them, and the address keeps them.

import { $, el, fill } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { KINDS } from "../review/claim-fields.js";
import { state, watch } from "../review/state.js";
import { addressOfClaims } from "./addresses.js";
import { FILTERS, isByMeaning, isListing, reload } from "./claims.js";
import { desk } from "./member.js";

const TYPING_PAUSE_MS = 300;
const DAY_MS = 86_400_000;

const form = $("desk-filters");
const controls = FILTERS.map((name) => form.elements[name]).filter(Boolean);
const tabs = document.querySelectorAll("#tabs [data-decision]");
let timer;

function filter(changed) {
  clearTimeout(timer);
  // Going back, away from the list, also leaves the field that was typed in.
  if (!isListing()) return;
  const typed = controls.map(({ name, type, value, checked }) => [
    name,
    type === "checkbox" ? checked && "true" : value,
  ]);
  const { claim, ...kept } = state.review.filters;
  const all = { ...kept, ...Object.fromEntries(typed), ...changed };
  const filters = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  if (location.hash === addressOfClaims(filters) && !changed) return;
  history.replaceState(null, "", addressOfClaims(filters));
  reload(filters);
}

form.oninput = ({ target }) => {
  clearTimeout(timer);
  // Half a name is nobody's, so a name waits until it is whole or the field is left.
  const whole = !target.list || !target.value || [...target.list.options].some(({ value }) => value === target.value);
  if (whole) timer = setTimeout(filter, target.type === "search" ? TYPING_PAUSE_MS : 0);
};
form.onchange = () => filter();
form.onsubmit = (event) => {
  event.preventDefault();
  filter();
};

for (const tab of tabs) tab.addEventListener("click", () => filter({ decision: tab.dataset.decision }));
for (const period of form.querySelectorAll("[data-days]")) {
  period.onclick = () => {
    const start = new Date(Date.parse(desk.latest_date) - (period.dataset.days - 1) * DAY_MS);
    filter({ since: start.toISOString().slice(0, 10), until: "" });
  };
}
$("desk-clear").onclick = () => location.assign(addressOfClaims({}));
$("mine").onclick = () => filter({ assignee: desk.member });

form.elements.kind.append(...Object.entries(KINDS).map(([value, name]) => el("option", { value }, name || "Other")));

watch(["desk"], () => {
  fill(
    $("desk-speakers"),
    desk.speakers.map((value) => el("option", { value })),
  );
  $("mine").hidden = !desk.member;
  $("periods").hidden = !desk.latest_date;
});

function emptiness({ filters, refusal }) {
  if (refusal) return refusal;
  if (filters.unseen) return "This watch has no new hits.";
  return Object.keys(filters).length
    ? "No claim matches the filters."
    : "The desk is empty. Add a transcript under Transcripts.";
}

watch(["doc", "grown", "view"], (changed) => {
  if (!isListing()) return;
  const { filters, next, claims } = state.review;
  // What is being typed is ahead of the list.
  for (const control of changed.has("doc") ? controls.filter((one) => one !== document.activeElement) : []) {
    if (control.type === "checkbox") control.checked = Boolean(filters[control.name]);
    else control.value = filters[control.name] ?? "";
  }
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.decision === (filters.decision ?? ""));
  $("summary").textContent = `${next ? "The first " : ""}${counted(claims.size, "claim")}`;
  $("empty").textContent = claims.size ? "" : emptiness(state.review);
  $("desk-more").hidden = !next;
  $("desk-clear").hidden = !Object.keys(filters).some((name) => name !== "decision");
  const watchable = !filters.watch && !isByMeaning(filters) && (filters.search || filters.speaker || filters.kind);
  $("watch-this").hidden = !watchable;
  form.elements.sort.disabled = isByMeaning(filters);
});
