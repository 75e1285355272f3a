// The desk's list of claims across every transcript: fetching it, more of it, and what arrives while it is shown.

import { $ } from "../common/dom.js";
import { show, state } from "../review/state.js";
import { enabled } from "../service/models.js";
import { showProblem } from "../service/problems.js";
import { deskStore, redraw } from "../stores/desk.js";
import { onEvent } from "./events.js";
import { getClaim, getClaims } from "./requests.js";
import { deskReview, extendList, syncMarks } from "./reviews.js";

const PAGE = 30;
/** A live feed may add a claim with every sentence, and every member's page would ask for its list each time. */
const SETTLE_MS = 500;

/** The address has these under the service's own names. */
export const FILTERS = "search meaning since until new speaker kind status decision assignee sort watch unseen".split(
  " ",
);

export const isListing = () => state.list === "desk";

/** "By meaning" waits for words, and then has an order of its own. */
export const isByMeaning = ({ meaning, search }) => Boolean(meaning && search?.trim());

export function queryOf(chosen, more) {
  const filters = { ...chosen, [isByMeaning(chosen) ? "sort" : "meaning"]: "" };
  const given = FILTERS.filter((name) => filters[name]?.trim()).map((name) => [name, filters[name].trim()]);
  return new URLSearchParams({ ...Object.fromEntries(given), top: PAGE, ...more });
}

async function fetchList(filters, more) {
  try {
    return filters.claim ? { results: [await getClaim(filters.claim)] } : await getClaims(queryOf(filters, more));
  } catch (error) {
    // Such as a speaker whom nobody has heard. The filters stay, so that they can be mended.
    if (error.status === 422 || error.status === 404) return { results: [], refusal: error.message };
    throw error;
  }
}

export async function findList(filters) {
  const { results, next, last_event_id, refusal } = await fetchList(filters);
  const { name: model, threshold } = enabled.models.find(({ name }) => name === enabled.default);
  const review = deskReview(deskStore, "", "The desk’s claims", { model, threshold });
  const settings = { list: "desk", limit: Infinity, query: filters.search ?? "", ...(filters.claim && { open: 0 }) };
  Object.assign(review, { filters, next, last_event_id, refusal, settings, reload });
  extendList(review, results);
  syncMarks(review);
  return review;
}

let loads = 0;

/** Show the list afresh. Of several calls, the last counts. */
export async function reload(filters = state.review.filters, open = null) {
  const [mine, shown] = [++loads, state.review];
  const review = await findList(filters).catch((error) => showProblem(error, () => reload(filters)));
  if (!review || mine !== loads || state.review !== shown) return;
  review.settings.open ??= review.scoring.sentences.findIndex(({ id }) => id === open);
  show(review);
}

async function showMore() {
  const { review } = state;
  const { results, next } = await fetchList(review.filters, { cursor: review.next });
  review.next = next;
  extendList(review, results);
  redraw(review, { grown: true, unasked: false });
}

$("desk-more").onclick = function more() {
  showMore().catch((error) => showProblem(error, more));
};

let looking = null;

function lookForArrivals() {
  if (looking) return;
  looking = setTimeout(async () => {
    looking = null;
    const { review } = state;
    const reply = isListing() && (await fetchList(review.filters).catch(() => null));
    if (!reply) return;
    extendList(review, reply.results);
    redraw(review, { grown: true });
  }, SETTLE_MS);
}

onEvent(["transcript", "regrouped", "watch"], lookForArrivals);
onEvent(["sentences"], ({ claims }) => claims.length && lookForArrivals());
onEvent(["claim"], ({ claim }) => {
  const { filters: { decision, status, assignee } = {}, claims } = state.review;
  if ((decision || status || assignee) && !claims.has(claim.id)) lookForArrivals();
});
onEvent(["forgotten", "reset"], () => isListing() && reload());
