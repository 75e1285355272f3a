// A sentence's text with its quote underlined, its words shaded and the filter's words marked.

import { el } from "../common/dom.js";

/** Each word with its share of the heaviest weight, and a level from -1 to 3. */
export function graded(attributions = []) {
  const heaviest = attributions.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0) || 1;
  return attributions.map((word) => {
    const share = word.weight / heaviest;
    return { ...word, share, level: share <= -0.25 ? -1 : [0.15, 0.4, 0.7].filter((step) => share >= step).length };
  });
}

/** Each layer is [spans in order, wrap], and is cut where the layer before it is. Offsets count code points. */
function layered(letters, layers, from, to) {
  if (from >= to) return [];
  if (!layers.length) return [letters.slice(from, to).join("")];
  const [[spans, wrap], ...inner] = layers;
  const parts = [];
  let at = from;
  for (const span of spans) {
    const [start, end] = [Math.max(span.start, at), Math.min(span.end, to)];
    if (start >= end) continue;
    parts.push(layered(letters, inner, at, start), wrap(span, layered(letters, inner, start, end)));
    at = end;
  }
  return [...parts, layered(letters, inner, at, to)].flat();
}

/** A quote that is the whole sentence points to nothing. */
export const isPartial = (quote, text) => Boolean(quote) && text.replace(quote.text, "").search(/[\p{L}\p{N}]/u) >= 0;

export function markedWords(text, { quote, attributions, found = [] }) {
  const letters = [...text];
  const layers = [
    [isPartial(quote, text) ? [quote] : [], (_, nodes) => el("u", { className: "quote" }, nodes)],
    [graded(attributions), ({ level }, nodes) => el("span", { className: `word level${level}` }, nodes)],
    [found, (_, nodes) => el("mark", {}, nodes)],
  ];
  return layered(letters, layers, 0, letters.length);
}

/** The reduced text with its gaps shown, so that nobody takes it for a quotation. */
export function excerpt(text, { spans }) {
  const letters = [...text];
  const gap = (from, to) =>
    letters
      .slice(from, to)
      .join("")
      .replace(/.*[\p{L}\p{N}].*/su, " … ");
  const parts = spans.map(
    ([start, end], nth) => gap(spans[nth - 1]?.[1] ?? 0, start) + letters.slice(start, end).join(""),
  );
  return (parts.join("") + gap(spans.at(-1)?.[1] ?? 0)).trim();
}
