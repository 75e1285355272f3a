// Numbers, times and names as a reporter reads them.

export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en").format(names);
export const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;

export const languageName = (code) =>
  /^[a-z]{2,3}$/.test(code) ? new Intl.DisplayNames("en", { type: "language" }).of(code) : code;

export function size(bytes) {
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "KB"] : [bytes / 2 ** 20, "MB"];
  return `${amount.toLocaleString("en", { maximumFractionDigits: 1 })} ${unit}`;
}

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A date such as 2026-05-01 is the same day everywhere. */
export const day = (date) => (date ? DAY.format(new Date(date)) : "");
export const moment = (time) => MOMENT.format(new Date(time));
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** h:mm:ss, rounded down so that a player sent there starts before the words. */
export function clock(seconds) {
  if (seconds == null) return "";
  const whole = Math.floor(Math.max(seconds, 0));
  const two = (value) => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

/** The service calls a column that has no heading `column_3`. */
export const isUnnamed = (column) => /^column_\d+$/.test(column);
export const columnName = (column) => (isUnnamed(column) ? column.replace("column_", "Column ") : column);

function roundedDown(value, steps) {
  const nearest = Math.round(value * steps);
  return (nearest / steps > value ? nearest - 1 : nearest) / steps;
}

/** Two decimals on the slider's steps. A model's own threshold lies between them, and gets a third. */
export function shownThreshold(threshold) {
  return roundedDown(threshold, 100) === threshold ? threshold.toFixed(2) : (-roundedDown(-threshold, 1000)).toFixed(3);
}

/** Rounded down, so that a sentence is flagged exactly when its score reads as much as the threshold. */
export function shownScore(score, threshold) {
  const short = roundedDown(score, 100);
  if (score < threshold || short >= threshold) return short.toFixed(2);
  return Math.max(roundedDown(score, 1000), Number(shownThreshold(threshold))).toFixed(3);
}
