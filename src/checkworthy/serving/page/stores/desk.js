// The desk's store: a member's marks go to the service, and colleagues' come back into the open review.

import { answers, edit, standing } from "../desk/edits.js";
import { isCutOff, listenAfter, onEvent } from "../desk/events.js";
import * as requests from "../desk/requests.js";
import { deskReview, extendTranscript, fieldOnDesk, syncMarks, syncSpeakers, takeRecord } from "../desk/reviews.js";
import { CLAIM_FIELDS, disputed, NO_REVIEW } from "../review/review.js";
import { show, state, update, watch } from "../review/state.js";
import { showProblem } from "../service/problems.js";
import { announceChange, announceForgotten } from "./library.js";

/** By transcript, the filters as this tab last had them. */
const settings = new Map();
/** By review and index, the promise of a claim for a sentence that has been marked and had none. */
const making = new WeakMap();
const madeFor = (review) => making.get(review) ?? making.set(review, new Map()).get(review);

const isOpen = (id) => state.review.store === deskStore && state.review.id === id;

/** Show what has come from the desk, without moving anything. */
export function redraw(review, patch = {}) {
  const marked = [...syncMarks(review, madeFor(review)), ...(patch.marked ?? [])];
  if (review === state.review) update({ ...patch, marked, unasked: patch.unasked ?? true });
}

/** The desk's latest record of a claim. With null, only the member's own edits have changed. */
export function receive(claim) {
  const { review, doc } = state;
  if (review.store !== deskStore) return;
  const held = claim && takeRecord(review, claim);
  if (held || !claim) redraw(review, { enriched: doc.sentences.filter((sentence) => held && sentence.claim === held) });
}

function takeTranscript(review, reply) {
  const { title, date, live, last_event_id } = reply;
  Object.assign(review, { date, live, last_event_id, source: { ...review.source, name: title } });
  Object.assign(review.scoring, {
    model: reply.model,
    threshold: reply.threshold,
    notice: reply.notice,
    language: reply.language,
  });
  extendTranscript(review, reply);
  redraw(review, { grown: true, renamed: review, marked: syncSpeakers(review, reply.sentences) });
}

/** The events that come meanwhile are heard again afterwards, so an answer that is late undoes none. */
async function refresh(review) {
  const reply = await requests.getTranscript(review.id);
  takeTranscript(review, reply);
  if (review === state.review) listenAfter(reply.last_event_id);
}

const refreshQuietly = () =>
  state.review.store === deskStore && state.review.id && refresh(state.review).catch(() => {});

let changing = 0;

/** A change that the desk did not take is taken off the screen too, if the desk answers at all. */
async function changeTranscript(review, fields) {
  changing++;
  announceChange();
  await requests.editTranscript(review.id, fields).catch((error) => {
    error.message = `That was not saved. ${error.message}`;
    showProblem(error, () => changeTranscript(review, fields));
    refreshQuietly();
  });
  changing--;
  announceChange();
}

/** A sentence that the model passed over becomes a claim when somebody marks it. */
function makeClaim(review, index) {
  const made = madeFor(review);
  if (made.has(index)) return;
  const mark = (claim) => {
    for (const field of CLAIM_FIELDS.filter((field) => review.marks[field].has(index)))
      edit(claim, fieldOnDesk(field), review.marks[field].get(index));
    const sentence = { ...review.scoring.sentences[index], claim_id: claim.id };
    extendTranscript(review, { sentences: [sentence], claims: [claim] });
  };
  const settle = () => {
    made.delete(index);
    announceChange();
    redraw(review, { grown: true });
  };
  const refused = (error) => showProblem(new Error(`That was not saved. ${error.message}`));
  made.set(index, requests.makeClaim(review.id, index).then(mark, refused).then(settle));
  announceChange();
}

function dropFromMemory(id) {
  settings.delete(id);
  if (isOpen(id)) show(NO_REVIEW);
  announceForgotten(id);
  announceChange();
}

export const deskStore = {
  async list(most) {
    const { results, next } = await requests.getTranscripts(most);
    return { heads: results, more: Boolean(next) };
  },

  async find(id) {
    const reply = await requests
      .getTranscript(id)
      .catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    if (!reply) return undefined;
    const review = { ...deskReview(deskStore, id, reply.title), settings: settings.get(id) ?? {} };
    takeTranscript(review, reply);
    return review;
  },

  saveMarks(review, changes) {
    const speakers = {};
    for (const [field, index, value] of changes) {
      const { speaker, claim_id, id = claim_id } = review.scoring.sentences[index];
      const claim = review.claims.get(id);
      const settles = changes.some(([other, , answers]) => other === disputed(field) && answers === null);
      if (field === "speaker") speakers[index] = (value ?? speaker) || null;
      else if (!CLAIM_FIELDS.includes(field)) continue;
      else if (claim && !madeFor(review).has(index)) edit(claim, fieldOnDesk(field), value, settles);
      else makeClaim(review, index);
    }
    if (Object.keys(speakers).length) changeTranscript(review, { speakers });
    // A dispute shows what has been typed since.
    queueMicrotask(() => receive(null));
  },

  saveSettings: (review) => settings.set(review.id, review.settings),

  rename(review, title) {
    review.source = { ...review.source, name: title };
    return changeTranscript(review, { title });
  },

  async forget(id) {
    await requests.forgetTranscript(id);
    dropFromMemory(id);
  },

  saving(review) {
    const busy = changing || madeFor(review).size;
    return standing() || (busy ? "Saving…" : isCutOff() ? "Reconnecting…" : "Saved on the desk");
  },

  change: changeTranscript,
};

answers.addEventListener("claim", ({ detail }) => receive(detail));
onEvent(["claim"], ({ claim }) => receive(claim));
onEvent(["forgotten"], ({ id }) => dropFromMemory(id));
onEvent(["reset"], refreshQuietly);
onEvent(["transcript"], ({ id }) => isOpen(id) && refreshQuietly());
onEvent(["regrouped"], refreshQuietly);
onEvent(["sentences"], ({ transcript_id, ...gained }) => {
  const { review } = state;
  if (!isOpen(transcript_id)) return;
  if (gained.sentences[0]?.index > review.scoring.sentences.length) return refreshQuietly();
  extendTranscript(review, gained);
  redraw(review, { grown: true });
});

watch(["doc"], () => {
  const { store, last_event_id } = state.review;
  if (store === deskStore && last_event_id !== undefined) listenAfter(last_event_id);
});
