// The ways in: a pasted text, a chosen or dropped file, and the sample.

import { $ } from "../common/dom.js";
import { desk } from "../desk/member.js";
import { chosenDay } from "../desk/transcripts.js";
import { state, watch } from "../review/state.js";
import { isReviewing } from "../screens.js";
import { enabled, offerLanguages, offerModels } from "../service/models.js";
import { isRecording, openRecording } from "../transcript/recording.js";
import { mergeFiles } from "./merging.js";
import { SAMPLE } from "./sample.js";
import { openFile } from "./scoring.js";

const PASTED = "Pasted text";

/** Only options that the user can see count. A file dropped on a review is read as if the page were new, and joins its store. */
function options() {
  if (isReviewing()) return { onDesk: state.review.store && $("to-desk").checked && {} };
  const model = $("first-model").value;
  const onDesk = desk.entered && $("to-desk").checked && { date: chosenDay() };
  return {
    onDesk,
    checked_before: onDesk ? "" : $("first-checked-before").value,
    title: $("first-name").value.trim(),
    said_by: $("first-said-by").value.trim(),
    // Unnamed, the default gives way to a model that reads the text's language.
    model: model === enabled.default ? "" : model,
    language: $("first-language").value,
    lines: $("first-lines").checked,
  };
}

/** Trying again sends what is in the box by then. The box is cleared once a review holds its text. */
async function openPaste(given) {
  const text = $("text").value;
  const opened = await openFile(new File([text], PASTED), given, (_, mended) => openPaste(mended));
  if (opened && $("text").value === text) $("text").value = "";
}

async function openFiles([...files]) {
  const given = options();
  if (files.length === 1 && isReviewing() && isRecording(files[0]) && !$("open-recording").hidden)
    return openRecording(files[0]);
  if (files.length > 1 && !given.onDesk) return mergeFiles(files);
  // The desk merges review files itself. A file that it refuses stops those after it, so that its message is seen.
  for (const file of files) {
    if (!(await openFile(file, files.length > 1 ? { ...given, title: "" } : given))) return;
  }
}

$("intake-form").onsubmit = (event) => {
  event.preventDefault();
  openPaste(options());
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("intake-form").requestSubmit();
};
$("file").onchange = () => {
  openFiles($("file").files);
  $("file").value = "";
};
$("sample").onclick = () => openFile(new File([SAMPLE], "sample.txt"));

// A file may be dropped anywhere; left to itself, the browser would leave the page to open it.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles(event.dataTransfer.files);
  });
}

watch(["enabled"], () => {
  const chosen = $("first-model").value;
  const stays = $("first-model").dataset.chosen && enabled.models.some(({ name }) => name === chosen);
  offerModels($("first-model"), stays ? chosen : enabled.default);
  offerLanguages($("first-language"));
  $("first-checked-before").parentNode.hidden = !enabled.fact_checks;
});
$("first-model").onchange = () => ($("first-model").dataset.chosen = "yes");

// Options belong to the review that they made.
watch(["doc"], () => {
  offerModels($("first-model"), enabled.default);
  $("first-model").dataset.chosen = $("first-name").value = $("first-said-by").value = "";
  $("first-language").value = $("first-checked-before").value = "";
  $("first-lines").checked = false;
});
