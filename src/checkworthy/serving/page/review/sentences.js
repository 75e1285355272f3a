// A scoring laid out for the views: sentences that know their entry, their repeats and their neighbours.

import { shownScore } from "../common/wording.js";

/** A sentence shorter than this, such as "Look.", is too little context by itself. */
const ENOUGH_WORDS = 8;

export function layOut({ model, threshold, sentences: results, entries, post_starts }) {
  const sentences = results.map((result) => {
    const { index, text, score, start_time } = result;
    return {
      index,
      text,
      score,
      start_time,
      result,
      priority: result.priority ?? score,
      shown: shownScore(score, threshold),
    };
  });
  for (const index of post_starts) sentences[index].opensPost = true;
  for (const entry of entries) {
    const group = [entry.index, ...entry.repeats].map((index) => sentences[index]);
    for (const sentence of group) sentence.group = group;
    Object.assign(group[0], { entry, quote: entry.quote, factChecks: entry.fact_checks });
  }
  const rest = sentences.filter(({ entry, group, result }) => !entry && (group || result.flagged));
  const candidates = [...entries.map(({ index }) => sentences[index]), ...rest].sort((a, b) => b.priority - a.priority);
  const ranked = sentences.toSorted((a, b) => b.score - a.score);
  return { model, threshold, sentences, ranked, candidates, hasPosts: post_starts.length > 0 };
}

/** Give each sentence the speaker that the user named, or else the one that was read. An unknown speaker is "". */
export function nameSpeakers(doc, corrected) {
  for (const sentence of doc.sentences)
    sentence.speaker = corrected.get(sentence.index) ?? sentence.result.speaker ?? "";
  doc.speakers = new Set(doc.sentences.map(({ speaker }) => speaker));
  doc.hasSpeakers = doc.speakers.size > Number(doc.speakers.has(""));
}

/** The best `top` claims that pass. Where the first wording of a claim does not pass, a repeat of it may. */
export function shortlist({ candidates }, passes, top) {
  const chosen = new Map();
  for (const sentence of candidates) {
    if (chosen.size === top) break;
    const claim = sentence.group ?? sentence;
    if (passes(sentence) && !chosen.has(claim)) chosen.set(claim, sentence);
  }
  return [...chosen.values()];
}

export const repeatsOf = (sentence) =>
  (sentence.group ?? []).filter((other) => other !== sentence).sort((a, b) => a.index - b.index);

/** What the service chose for an entry; for any other sentence, its neighbours. Another post is never context. */
export function contextOf({ sentences }, { entry, index }) {
  if (entry) return { before: entry.before.map((at) => sentences[at]), after: entry.after.map((at) => sentences[at]) };
  const follows = (at) => at > 0 && at < sentences.length && !sentences[at].opensPost;
  const before = follows(index) ? [sentences[index - 1]] : [];
  if (before[0]?.text.split(" ").length < ENOUGH_WORDS && follows(index - 1)) before.unshift(sentences[index - 2]);
  return { before, after: follows(index + 1) ? [sentences[index + 1]] : [] };
}

export const continuesTurn = (previous, sentence) =>
  Boolean(previous && sentence) && previous.speaker === sentence.speaker && !sentence.opensPost;

/** The sentences that a speaker said without a break, around this one. */
export function turnOf({ sentences }, { index }) {
  let [first, last] = [index, index];
  while (continuesTurn(sentences[first - 1], sentences[first])) first--;
  while (continuesTurn(sentences[last], sentences[last + 1])) last++;
  return sentences.slice(first, last + 1);
}
