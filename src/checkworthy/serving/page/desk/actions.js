// What can be done to a claim on the desk alone: see its history, record its check, split it and join it.

import { ACTIONS } from "../claims/actions.js";
import { $ } from "../common/dom.js";
import { say } from "../common/notices.js";
import { state, update, watch } from "../review/state.js";
import { attempt, plainMessage } from "../service/problems.js";
import { receive } from "../stores/desk.js";
import { isListing, reload } from "./claims.js";
import { onEvent } from "./events.js";
import { editClaim, getClaim, joinClaims, splitClaim } from "./requests.js";

/** So that a held key does not ask for the history of each claim that it passes. */
const PAUSE_MS = 100;
const CHECK = ["status", "rating", "link"];

let timer;

function requestHistory() {
  const { open } = state;
  const { claim } = open ?? {};
  const stamp = claim && `${claim.id} ${claim.version} ${claim.times_said}`;
  if (!claim || open.historyOf === stamp) return;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const history = await getClaim(claim.id).catch(() => null);
    if (!history) return;
    Object.assign(open, { history, historyOf: stamp });
    if (state.open === open) update({ enriched: [open] });
  }, PAUSE_MS);
}

watch(["open", "enriched", "grown"], requestHistory);

function regroup(label, done, id, request) {
  attempt({ lane: "regroup", label, retry: () => regroup(label, done, id, request) }, async () => {
    await request();
    update({ joining: null });
    say(done);
    // An open transcript hears of it as colleagues do.
    if (isListing()) await reload(undefined, id);
  });
}

function recordCheck({ claim, text }) {
  const form = $("check-form");
  const checkOf = (record) => Object.fromEntries(CHECK.map((field) => [field, record[field]]));
  let expected = checkOf(claim);
  $("check-words").textContent = text;
  $("check-problem").textContent = "";
  for (const field of CHECK) form.elements[field].value = claim[field] ?? "";
  if (claim.status === "open") form.elements.status.value = "checking";
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      receive(await editClaim(claim.id, Object.fromEntries(new FormData(form)), expected));
      $("check-dialog").close();
    } catch (error) {
      const now = error.code === "conflict" && (await getClaim(claim.id).catch(() => null));
      if (now) expected = checkOf(now);
      $("check-problem").textContent = now
        ? `A colleague has just recorded: ${Object.values(expected).filter(Boolean).join(", ")}. Save again to replace that.`
        : plainMessage(error);
    }
  };
  $("check-dialog").showModal();
}

$("check-form").elements.rating.oninput = () => ($("check-form").elements.status.value = "checked");

// A transcript that is forgotten leaves nothing here.
watch(["doc"], () => {
  $("check-words").textContent = $("check-problem").textContent = "";
  $("check-form").onsubmit = null;
  $("check-form").reset();
});
onEvent(["forgotten"], () => update({ joining: null, enriched: [state.open] }));

Object.assign(ACTIONS, {
  check: recordCheck,
  pick(sentence) {
    update({ joining: state.joining ? null : sentence.claim, enriched: [sentence] });
    if (state.joining)
      say("Now find the other claim, by any search or in any transcript. Open it, and choose Join with.");
  },
  join(
    { claim: { id } },
    {
      target: {
        dataset: { other },
      },
    },
  ) {
    regroup("Joining…", "Joined: they are one claim now", id, () => joinClaims(id, other));
  },
  split(
    { claim: { id } },
    {
      target: {
        dataset: { transcript, position },
      },
    },
  ) {
    regroup("Splitting…", "Split off: it is a claim of its own now", id, () =>
      splitClaim(id, transcript, Number(position)),
    );
  },
});
