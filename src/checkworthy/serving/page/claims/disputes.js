// On a card: the answers that colleagues gave to one question, with a button to choose each.

import { button, el } from "../common/dom.js";
import { disputed, FIELDS } from "../review/review.js";
import { markOf } from "../review/state.js";

const VERDICTS = { kept: "Kept", dismissed: "Dismissed" };
const NOTHING = { verdict: "Undecided", assignee: "Nobody", note: "No note", speaker: "Speaker unknown" };

/** With what the user has typed since, if that is something else. */
export function answersOn(field, sentence) {
  const answers = markOf(disputed(field), sentence) ?? [];
  const own = markOf(field, sentence);
  const isNew = answers.length && own && !answers.some(({ value }) => value === own);
  return isNew ? [...answers, { value: own, from: "you" }] : answers;
}

export function disputes(sentence) {
  return FIELDS.flatMap((field) => {
    const answers = answersOn(field, sentence).map(({ value, from }, answer) => {
      const words = (field === "verdict" ? VERDICTS[value] : value) || NOTHING[field];
      const choose = button("Choose", { ariaLabel: `Choose ${words}`, data: { action: "settle", field, answer } });
      return el("li", {}, el("span", {}, el("b", {}, el("bdi", {}, words)), " ", el("bdi", {}, `(${from})`)), choose);
    });
    const label = `Colleagues disagree on the ${field === "verdict" ? "decision" : field}`;
    return answers.length ? [el("p", { className: "label" }, label), el("ul", {}, answers)] : [];
  });
}
