// From a file to a new review, and from a review to another scoring of its own bytes.

import { say } from "../common/notices.js";
import { counted, size } from "../common/wording.js";
import { addToDesk, openTranscript } from "../desk/transcripts.js";
import { isReviewFile, readReview } from "../files/review-file.js";
import { carriedOver, changesIn, newReview, readAlike, scoringFrom, titleOf } from "../review/review.js";
import { show, state, update } from "../review/state.js";
import { goTo, isOnScreen } from "../screens.js";
import { scoreSource } from "../service/api.js";
import { enabled, loadModels } from "../service/models.js";
import { attempt } from "../service/problems.js";
import { find, saveReview } from "../stores/browser.js";
import { isRecording } from "../transcript/recording.js";
import { offerMerge } from "./merging.js";

/** Captions, JSON and the like have a structure of their own, which taking them line by line would ruin. */
export const hasLines = (name) => /^[^.]*$|\.(txt|md|docx|xlsx|csv|tsv)$/i.test(name);

/** By review, the options of a scoring that is under way. */
export const pending = new Map();

function add(review) {
  saveReview(review, changesIn(review.marks));
  goTo(review);
}

function checkFile(file) {
  const { name, size: bytes } = file;
  if (isRecording(file))
    throw new Error(
      `${name} is a recording, and the service reads only text. Make captions of it with “checkworthy transcribe”, and bring those.`,
    );
  if (bytes > enabled.max_upload_bytes)
    throw new Error(
      `${name} is ${size(bytes)}, and this service takes up to ${size(enabled.max_upload_bytes)}. Split it into smaller files.`,
    );
}

function unreadable(error, { name }) {
  const fromDisk = error.name === "NotFoundError" || error.name === "NotReadableError";
  return fromDisk
    ? new Error(`${name} could not be read. If it is a file that has changed or moved, choose it again.`)
    : error;
}

/**
 * Open a review file, or score any other file as a new review. Its bytes are read once, and never from disk again.
 * With `onDesk`, which may hold its `date`, it is added to the desk instead. `again` is called in its place when the user tries again.
 */
export function openFile(file, { title, onDesk, ...options } = {}, again = openFile) {
  let copy = file;
  const retry = (mended) => again(copy, { title, onDesk, ...options, ...mended });
  const work = async (signal) => {
    if (!onDesk && (await isReviewFile(file))) {
      const review = await readReview(file);
      signal.throwIfAborted();
      add(review);
      return offerMerge(review, file);
    }
    await loadModels();
    checkFile(file);
    const bytes = await file.arrayBuffer();
    copy = new File([bytes], file.name);
    const lines = options.lines && hasLines(file.name);
    if (onDesk) return openTranscript(await addToDesk(copy, { ...options, lines, title, ...onDesk }, signal));
    const source = { name: file.name, title, bytes, options: { ...options, lines } };
    add(newReview(source, scoringFrom(await scoreSource(source, signal))));
  };
  const job = { lane: "open", label: `Reading ${title || file.name}…`, subject: title || file.name, retry };
  return attempt(job, (signal) => work(signal).catch((error) => Promise.reject(unreadable(error, file))));
}

/** Marks point to sentences. So where those have changed, the review stays, and a new one takes the marks that fit. */
function takeScoring(review, source, scoring) {
  if (readAlike(review.scoring, scoring)) {
    saveReview(Object.assign(review, { source, scoring }));
    if (review === state.review) show(review);
    return;
  }
  const carried = carriedOver(review, scoring);
  const successor = newReview(source, scoring, carried);
  if (isOnScreen(review)) add(successor);
  else saveReview(successor, carried);
  const verdicts = review.marks.verdict.size;
  const fitted = verdicts ? `, with ${successor.marks.verdict.size} of your ${counted(verdicts, "decision")}` : "";
  say(`The sentences are different now, so this is a new review${fitted}. The earlier one is still under Reviews.`);
}

/** Score a review's own bytes again, with other options. The user may go on working, or leave, meanwhile. */
export async function rescore(review, changed) {
  const { id } = review;
  const options = { ...review.source.options, ...pending.get(id), ...changed };
  const source = { ...review.source, options };
  const retry = (mended) => rescore(review, { ...options, ...mended });
  pending.set(id, options);
  await attempt(
    { lane: id, label: `Scoring with ${options.model || review.scoring.model}…`, subject: titleOf(review), retry },
    async (signal) => {
      const scoring = scoringFrom(await scoreSource(source, signal));
      const latest = await find(id);
      if (latest) takeScoring(latest, { ...latest.source, options }, scoring);
    },
  );
  if (pending.get(id) === options) pending.delete(id);
  update({ pending });
}
