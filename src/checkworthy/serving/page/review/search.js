// The word filter: whole words, whatever their case, accents, spacing or shape of apostrophe.

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const NEEDS_EDGE = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]/u;

export const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase()
    .replaceAll("ς", "σ");

/** What finds the query in folded text, or null for an empty query. A star after a word stands for any ending. */
export function patternFor(query) {
  const words = fold(query)
    .replace(/["“”]/g, " ")
    .split(/\s+/)
    .filter((word) => word.replaceAll("*", ""));
  if (!words.length) return null;
  const escaped = (word) => word.replace(/\*+$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const phrase = words.map((word) => escaped(word) + (word.endsWith("*") ? `${LETTER}*` : "")).join("\\s+");
  const before = NEEDS_EDGE.test(words[0]) ? `(?<!${LETTER})` : "";
  const after = NEEDS_EDGE.test([...words.at(-1)].at(-1)) ? `(?!${LETTER})` : "";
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
