// The user's own copy of a recording, played from any claim. It stays in this tab: nothing is sent or stored.

import { $ } from "../common/dom.js";
import { say } from "../common/notices.js";
import { clock } from "../common/wording.js";
import { state, update, watch } from "../review/state.js";
import { library } from "../stores/library.js";

/** Seconds played before a sentence's own time, so that its first word is heard. */
const LEAD_IN = 1;

const player = $("player");

/** By transcript: {address, shift}, where `shift` is how many seconds later things happen in the recording. */
const recordings = new Map();

/** A claim in the desk's list says which transcript it is from. */
const transcriptOf = (sentence) => sentence?.result.transcript_id ?? state.review.id;
const recordingFor = (sentence) => recordings.get(String(transcriptOf(sentence)));

export const canPlay = (sentence) => sentence.start_time != null && Boolean(recordingFor(sentence));
export const isRecording = ({ type }) => /^(audio|video)\//.test(type);

function load({ address }) {
  if (player.src !== address) player.src = address;
  $("recording").hidden = false;
}

function unload() {
  player.removeAttribute("src");
  player.load();
  $("recording").hidden = true;
}

function close(id) {
  const { address } = recordings.get(id) ?? {};
  if (address === player.src) unload();
  URL.revokeObjectURL(address);
  recordings.delete(id);
}

const redrawCards = () => update({ enriched: [...state.claims, state.open] });

export function openRecording(file) {
  const id = String(state.review.id);
  close(id);
  recordings.set(id, { address: URL.createObjectURL(file), shift: 0 });
  load(recordings.get(id));
  redrawCards();
}

export function play(sentence) {
  if (!canPlay(sentence)) return;
  const recording = recordingFor(sentence);
  const start = Math.max(sentence.start_time + recording.shift - LEAD_IN, 0);
  load(recording);
  if (start > player.duration) return say(`The recording ends at ${clock(player.duration)}, before this was said.`);
  player.currentTime = start;
  // A file that cannot be played is told by the player's own error.
  player.play().catch(() => {});
}

function closeLoaded() {
  for (const [id, { address }] of recordings) if (address === player.src) close(id);
  redrawCards();
}

player.onerror = () => {
  closeLoaded();
  say("This browser cannot play that file. MP3, WAV, MP4 and WebM play nearly everywhere; convert it to one of those.");
};
player.onloadedmetadata = () => player.classList.toggle("sound", !player.videoWidth);
$("close-recording").onclick = closeLoaded;
$("recording-file").onchange = ({ target }) => {
  if (target.files.length) openRecording(target.files[0]);
  target.value = "";
};
$("line-up").onclick = () => {
  if (!state.open || !canPlay(state.open))
    return say("Pause where a sentence begins, open that sentence, then line up.");
  recordingFor(state.open).shift = player.currentTime - state.open.start_time;
  say("Lined up");
};

watch(["doc", "grown"], () => {
  $("open-recording").hidden =
    state.list === "desk" || !state.doc.sentences.some(({ start_time }) => start_time != null);
});
watch(["doc", "screen"], () => {
  const recording = state.screen === "review" && recordingFor(null);
  if (recording) load(recording);
  else if (player.src) unload();
});
library.addEventListener("forget", ({ detail: id }) => {
  for (const one of id ? [String(id)] : [...recordings.keys()]) close(one);
});
