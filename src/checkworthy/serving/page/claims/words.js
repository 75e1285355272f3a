// A sentence's text with its quote underlined, its words shaded and the filter's words marked.

import { el } from "../common/dom.js";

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

export function markedWords(text, { quote, words = [], found = [] }) {
  const letters = [...text];
  const layers = [
    [isPartial(quote, text) ? [quote] : [], (_, nodes) => el("u", { className: "quote" }, nodes)],
    [words, ({ level }, nodes) => el("span", { className: `word level${level}` }, nodes)],
    [found, (_, nodes) => el("mark", {}, nodes)],
  ];
  return layered(letters, layers, 0, letters.length);
}
