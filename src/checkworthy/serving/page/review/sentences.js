// A scoring laid out for the views: sentences that know their quote, their repeats and their neighbours.

import { claimsIn } from "./review.js";

/** A live scoring grows. With the `earlier` layout of it, each sentence stays the object that views know it by. */
export function layOut(scoring, earlier) {
  const { model, threshold, contexts, post_starts } = scoring;
  const sentences = scoring.sentences.map((result, index) => {
    const { text, score, start_time, position = index, language = scoring.language } = result;
    const priority = result.priority ?? score;
    const sentence = earlier?.sentences[index] ?? {};
    return Object.assign(sentence, { index, position, text, score, start_time, language, priority, result });
  });
  for (const index of post_starts) sentences[index].opensPost = true;
  for (const sentence of earlier?.sentences ?? []) sentence.group = sentence.claim = undefined;
  const groups = claimsIn(scoring).map((said) => said.map((index) => sentences[index]));
  for (const group of groups) for (const sentence of group) sentence.group = group;
  scoring.entries.forEach(({ quote, fact_checks, closest_fact_checks, claim }, at) => {
    const [best] = groups[at];
    best.quote = quote ?? best.quote;
    if (fact_checks) Object.assign(best, { factChecks: fact_checks, closestFactChecks: closest_fact_checks });
    // The desk's record of the claim, where there is a desk.
    for (const sentence of groups[at]) sentence.claim = claim;
  });
  const ranked = sentences.toSorted((a, b) => b.score - a.score);
  return { model, threshold, sentences, ranked, groups, contexts, hasPosts: post_starts.length > 0 };
}

/** Give each sentence the speaker that the user named, or else the one that was read. An unknown speaker is "". */
export function nameSpeakers(doc, marks) {
  for (const sentence of doc.sentences) {
    const read = marks["disputed speaker"].has(sentence.index) ? "" : sentence.result.speaker;
    sentence.speaker = marks.speaker.get(sentence.index) ?? read ?? "";
  }
  doc.speakers = new Set(doc.sentences.map(({ speaker }) => speaker));
  doc.hasSpeakers = doc.speakers.size > Number(doc.speakers.has(""));
}

export const repeatsOf = (sentence) =>
  (sentence.group ?? []).filter((other) => other !== sentence).sort((a, b) => a.index - b.index);

/** What the service chose. A claim in the desk's list brings its own, as its transcript is not on the page. */
export function contextOf({ sentences, contexts }, { index, result }) {
  const mentions = (said) =>
    said.map(({ index, speaker, text }) => ({ position: index, speaker: speaker ?? "", text }));
  const [before, after] = contexts[index]?.map((side) => side.map((at) => sentences[at])) ?? [
    mentions(result.context?.before ?? []),
    mentions(result.context?.after ?? []),
  ];
  return { before, after };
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
