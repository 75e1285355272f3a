// The word filter: whole words, whatever their case, accents, spacing, hyphens or apostrophes.

/** Scripts in which no space shows where a word ends. Korean has spaces, but joins its particles on. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"]
  .map((script) => String.raw`\p{scx=${script}}`)
  .join("");
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const HAS_EDGE = new RegExp(`^${LETTER}`, "u");
/** These write "the", "and" and "in" as the first letters of the next word. */
const TAKES_PREFIXES = /^[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** Accents and optional vowel points, but not the marks that spell Hindi, Thai or Japanese. And what cannot be seen. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Cf}/gu;

export const fold = (text) =>
  text
    .replace(/[‘’ʼ`´′]/g, "'")
    .normalize("NFKD")
    .replace(/[\p{Pd}−]/gu, "-")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(/[ςıß]/g, (letter) => ({ ς: "σ", ı: "i", ß: "ss" })[letter]);

/** "dont" finds "don't", and "healthcare" finds "health-care". A star stands for any ending. */
function spelled(word) {
  const escaped = word.replace(/\*+$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return escaped.replace(/(?<=\p{L})(?=\p{L})/gu, "['-]?") + (word.endsWith("*") ? `${LETTER}*` : "");
}

/** What finds the query in folded text, or null for an empty query. */
export function patternFor(query) {
  const words = fold(query)
    .replace(/["“”«»„]|(?<![\p{L}\p{N}])'|'(?![\p{L}\p{N}*])/gu, " ")
    .split(/[\s-]+/)
    .filter((word) => word.replaceAll("*", ""));
  if (!words.length) return null;
  // Words may be written as one, but "1 5" is not 15.
  const gap = (word, at) => (/\d$/.test(words[at - 1]) && /^\d/.test(word) ? "[\\s-]+" : "'?[\\s-]*");
  const phrase = words.map((word, at) => (at ? gap(word, at) : "") + spelled(word)).join("");
  const before = HAS_EDGE.test(words[0]) && !TAKES_PREFIXES.test(words[0]) ? `(?<!${LETTER})` : "";
  // "can" is not in "can't", though "city" is in "city's".
  const after = HAS_EDGE.test([...words.at(-1)].at(-1)) ? `(?!${LETTER}|'t\\b)` : "(?![\u3099\u309a])";
  return new RegExp(before + phrase + after, "gu");
}

export const hasWords = (sentence, pattern) =>
  !pattern || (sentence.folded ??= fold(sentence.text)).search(pattern) >= 0;

/** Where the pattern occurs in a sentence, as {start, end} in code points. */
export function occurrences(sentence, pattern) {
  if (!pattern || !hasWords(sentence, pattern)) return [];
  const letters = [...sentence.text].map(fold);
  const origin = letters.flatMap((letter, at) => Array(letter.length).fill(at));
  return [...letters.join("").matchAll(pattern)].map(({ index, 0: found }) => ({
    start: origin[index],
    end: Math.max(origin[index + found.length] ?? letters.length, origin[index + found.length - 1] + 1),
  }));
}
