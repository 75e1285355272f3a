// How often a claim was said over time, as a row of bars.

import { el } from "../common/dom.js";
import { counted, day } from "../common/wording.js";

const DAY_MS = 86_400_000;
const MOST_BARS = 40;

/** `dates` has one for each time. A bar is a day, or as many as it takes. One day alone makes no plot. */
export function plot(dates) {
  const days = dates.map((date) => Date.parse(date) / DAY_MS).sort((a, b) => a - b);
  const [first, last] = [days[0], days.at(-1)];
  if (first === last) return null;
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  const counts = Array(Math.floor((last - first) / width) + 1).fill(0);
  for (const one of days) counts[Math.floor((one - first) / width)]++;
  const most = Math.max(...counts);
  const named = (one) => day(new Date(one * DAY_MS).toISOString());
  const bar = (count, at) => {
    const title = `${width > 1 ? "From " : ""}${named(first + at * width)}: ${counted(count, "time")}`;
    // The content policy allows no style attribute, which is what redrawing a card would copy.
    return el("span", { title, data: { tenths: Math.ceil((10 * count) / most) } });
  };
  const ariaLabel = `Said ${counted(days.length, "time")}, at most ${most} in ${counted(width, "day")}`;
  return el(
    "div",
    { className: "plot", role: "img", ariaLabel },
    el("div", {}, counts.map(bar)),
    el("p", { className: "ends" }, el("span", {}, named(first)), el("span", {}, named(last))),
  );
}
