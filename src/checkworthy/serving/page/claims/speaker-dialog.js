// Corrects or names a speaker: for a sentence, a turn, or everywhere.

import { $, el, fill, inLanguageOf } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { MOST_CHARACTERS } from "../review/claim-fields.js";
import { turnOf } from "../review/sentences.js";
import { state, watch } from "../review/state.js";
import { nameSpeaker } from "./decisions.js";

const MOST_OFFERED = 200;

/** [label, sentences] for each reach, leaving out one that covers the same sentences as an earlier. */
function reaches(sentence) {
  const { speaker, index } = sentence;
  const turn = turnOf(state.doc, sentence);
  const all = [
    ["This turn", turn],
    ["Only this sentence", [sentence]],
    ["From here to the end of the turn", turn.filter((other) => other.index >= index)],
    [
      speaker ? `Everywhere it says ${speaker}` : "Everywhere nobody is named",
      state.doc.sentences.filter((other) => other.speaker === speaker),
    ],
  ];
  return all.filter(([, sentences], at) => all.findIndex(([, other]) => other.length === sentences.length) === at);
}

/** A name that differs from a known one only in case means that speaker. */
function settled(typed, former) {
  const name = typed.trim().replace(/\s+/g, " ");
  return (
    [...state.doc.speakers].find((known) => known !== former && known.toLowerCase() === name.toLowerCase()) ?? name
  );
}

export function askForSpeaker(sentence) {
  const choices = reaches(sentence);
  const option = ([label, sentences], value) =>
    el(
      "label",
      { className: "check" },
      el("input", { type: "radio", name: "reach", value, checked: !value }),
      el("span", {}, label, " ", el("small", {}, counted(sentences.length, "sentence"))),
    );
  fill($("reaches"), choices.map(option));
  fill(
    $("known-speakers"),
    [...state.doc.speakers]
      .filter(Boolean)
      .slice(0, MOST_OFFERED)
      .map((value) => el("option", { value })),
  );
  Object.assign($("speaker-words"), { textContent: sentence.text, lang: "", ...inLanguageOf(sentence) });
  Object.assign($("speaker-name"), { value: sentence.speaker, maxLength: MOST_CHARACTERS.speaker });
  $("speaker-form").onsubmit = ({ target }) => {
    const name = settled($("speaker-name").value, sentence.speaker);
    if (name !== sentence.speaker) nameSpeaker(choices[new FormData(target).get("reach")][1], name);
  };
  $("speaker-dialog").showModal();
  $("speaker-name").select();
}

// A review that is forgotten leaves nothing here.
watch(["doc"], () => {
  for (const id of ["reaches", "known-speakers", "speaker-words"]) $(id).replaceChildren();
  $("speaker-name").value = "";
  $("speaker-form").onsubmit = null;
});
