// A review as a file for a colleague. What such a file holds is not trusted: every field is checked and copied.

import { size } from "../common/wording.js";
import { KINDS, MOST_CHARACTERS } from "../review/claim-fields.js";
import { changesIn, completed, disputed, FIELDS, newReview } from "../review/review.js";
import { SETTINGS } from "../review/state.js";
import {
  between,
  flag,
  listOf,
  oneOf,
  optional,
  orElse,
  record,
  ShapeError,
  text,
  valuesOf,
  where,
  whole,
} from "./shape.js";

const FORMAT = "checkworthy-review";
/** Fields that a file may lack, such as `contexts` and `disagreements`, are ones that an older page can do without. */
const VERSION = 1;
export const SUFFIX = ".checkworthy.json";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_SENTENCES = 1_000_000;
const MOST_ENTRIES = 1000;
const MOST_IN_A_NAME = 1000;

const [name, prose, share] = [text(MOST_IN_A_NAME), text(1_000_000), between(0, 1)];
const seconds = optional(between(0, 1e11));

const sentence = record({
  index: whole(0, MOST_SENTENCES),
  text: text(200_000),
  score: share,
  flagged: flag,
  speaker: optional(prose),
  start_time: seconds,
  end_time: seconds,
  columns: optional(valuesOf(prose)),
  priority: optional(between(-1e6, 1e6)),
  kind: optional(oneOf(...Object.keys(KINDS))),
  needs_context: optional(flag),
  language: optional(name),
  model: optional(name),
});

const factCheck = record({
  id: prose,
  claim: prose,
  url: orElse(null, prose),
  title: orElse(null, prose),
  claimant: orElse(null, prose),
  rating: orElse(null, prose),
  date: orElse(null, prose),
  similarity: between(-2, 2),
  likely: flag,
  differences: listOf(prose, 20),
});

/** The parts that point to sentences can be checked only once those are known. */
function reviewShape(sentences) {
  const index = whole(0, sentences.length - 1);
  const offset = whole(0, Infinity);
  const entry = record({
    index,
    quote: optional(record({ text: prose, start: offset, end: offset })),
    before: listOf(index, 50),
    after: listOf(index, 50),
    repeats: listOf(index, sentences.length),
    fact_checks: optional(listOf(factCheck, 20)),
    closest_fact_checks: optional(listOf(factCheck, 20)),
  });
  const quotesItself = ({ index, quote }) => {
    const letters = [...sentences[index].text];
    return (
      !quote ||
      (quote.start <= quote.end &&
        quote.end <= letters.length &&
        letters.slice(quote.start, quote.end).join("") === quote.text)
    );
  };
  const valueIn = (field) => (field === "verdict" ? oneOf("kept", "dismissed") : text(MOST_CHARACTERS[field]));
  const mark = (value, place) => {
    const [field, at, given, time] = where(Array.isArray)(value, place);
    oneOf(...FIELDS)(field, place);
    return [field, index(at, place), valueIn(field)(given, place), optional(whole(0, Infinity))(time, place)];
  };
  const disagreement = (value, place) => {
    const { field, index: at } = record({ field: oneOf(...FIELDS), index })(value, place);
    return [disputed(field), at, listOf(record({ value: valueIn(field), from: prose }), 1000)(value.answers, place)];
  };
  const exactly = (count, check) => (value, place) =>
    where((list) => list.length === count)(listOf(check, count)(value, place), place);
  const claim = (value, place) => where((said) => said.length)(listOf(index, sentences.length)(value, place), place);
  return record({
    source: record({
      name: where((value) => name(value, "review.source.name") !== ""),
      title: optional(name),
      base64: text(MOST_BYTES),
      options: record({
        model: optional(name),
        lines: optional(flag),
        text_column: optional(name),
        any_language: optional(flag),
        said_by: optional(name),
        language: optional(name),
        checked_before: optional(name),
      }),
    }),
    scoring: record({
      model: text(200),
      threshold: share,
      notice: optional(name),
      language: optional(name),
      more_claims: optional(listOf(claim, sentences.length)),
      contexts: optional(exactly(sentences.length, exactly(2, listOf(index, 50)))),
      entries: listOf((value, place) => where(quotesItself)(entry(value, place), `${place}.quote`), MOST_ENTRIES),
      post_starts: listOf(index, sentences.length),
    }),
    marks: listOf(mark, FIELDS.length * sentences.length),
    disagreements: orElse([], listOf(disagreement, FIELDS.length * sentences.length)),
  });
}

const settingsShape = record({
  model: optional(name),
  threshold: optional(share),
  list: orElse(SETTINGS.list, oneOf("shortlist", "flagged", "kept")),
  top: orElse(SETTINGS.top, whole(1, MOST_ENTRIES)),
  leftOut: orElse([], listOf(prose, MOST_SENTENCES)),
});

function toBase64(bytes) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
  });
}

function fromBase64(base64) {
  const letters = atob(base64);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)).buffer;
}

export async function writeReview({ source: { bytes, ...source }, scoring, marks, settings }) {
  const content = {
    format: FORMAT,
    version: VERSION,
    marks: changesIn(marks, FIELDS),
    disagreements: FIELDS.flatMap((field) =>
      [...marks[disputed(field)]].map(([index, answers]) => ({ field, index, answers })),
    ),
    settings: settingsShape({ ...settings, list: settings.list === "disputed" ? null : settings.list }, "settings"),
    scoring: { ...scoring, notice: scoring.notice?.slice(0, MOST_IN_A_NAME) },
    source: { ...source, base64: await toBase64(bytes) },
  };
  return new Blob([JSON.stringify(content)], { type: "application/json" });
}

/** By name or by its first bytes, as mail programs and browsers rename files. */
export async function isReviewFile(file) {
  return (
    file.name.toLowerCase().endsWith(SUFFIX) ||
    /"format"\s*:\s*"checkworthy-review"/.test(await file.slice(0, 200).text())
  );
}

/** A new review from a file. It never replaces one that is here. */
export async function readReview(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is ${size(file.size)}. A review file has at most ${size(MOST_BYTES)}.`);
  const written = await file.text();
  try {
    const content = JSON.parse(written);
    oneOf(FORMAT)(content?.format, "review.format");
    if (whole(1, Infinity)(content.version, "review.version") > VERSION) {
      throw new Error(`${file.name} was saved by a newer Checkworthy. Open it there, or have this service upgraded.`);
    }
    const place = "review.scoring.sentences";
    const sentences = listOf(sentence, MOST_SENTENCES)(content.scoring?.sentences, place);
    where((list) => list.length && list.every(({ index }, at) => index === at))(sentences, place);
    const {
      source: { base64, ...source },
      scoring,
      marks,
      disagreements,
    } = reviewShape(sentences)(content, "review");
    const settings = settingsShape(content.settings, "review.settings");
    return newReview(
      { ...source, bytes: fromBase64(base64) },
      completed({ ...scoring, sentences }),
      [...marks, ...disagreements],
      settings,
    );
  } catch (error) {
    if (!(error instanceof ShapeError || error instanceof SyntaxError || error.name === "InvalidCharacterError"))
      throw error;
    const fault = error instanceof ShapeError ? `at ${error.message}` : "or cut short";
    throw new Error(`${file.name} cannot be opened: it is damaged ${fault}. Ask for it to be saved again.`);
  }
}
