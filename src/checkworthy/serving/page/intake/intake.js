// The ways in: a pasted text, a chosen or dropped file, and the sample.

import { $ } from "../common/dom.js";
import { state, watch } from "../review/state.js";
import { isReviewing } from "../screens.js";
import { enabled, offerModels } from "../service/models.js";
import { isRecording, openRecording } from "../transcript/recording.js";
import { mergeFiles } from "./merging.js";
import { SAMPLE } from "./sample.js";
import { openFile } from "./scoring.js";

const PASTED = "Pasted text";

/** Only options that the user can see count. A file dropped on a review is read as if the page were new. */
function options() {
  if (isReviewing()) return {};
  const model = $("first-model").value;
  return {
    title: $("first-name").value.trim(),
    said_by: $("first-said-by").value.trim(),
    // Unnamed, the default gives way to a model that reads the text's language.
    model: model === enabled.default ? "" : model,
    lines: $("first-lines").checked,
  };
}

/** Trying again sends what is in the box by then. */
function openPaste(given) {
  openFile(new File([$("text").value], PASTED), given, (_, mended) => openPaste(mended));
}

function openFiles([...files]) {
  if (files.length > 1) mergeFiles(files);
  else if (files.length && isReviewing() && isRecording(files[0]) && !$("open-recording").hidden)
    openRecording(files[0]);
  else if (files.length) openFile(files[0], options());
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
});
$("first-model").onchange = () => ($("first-model").dataset.chosen = "yes");

// Options belong to the review that they made. A pasted text is cleared once a review holds it.
watch(["doc"], () => {
  offerModels($("first-model"), enabled.default);
  $("first-model").dataset.chosen = $("first-name").value = $("first-said-by").value = "";
  const { name, bytes } = state.review.source;
  if (name === PASTED && new TextDecoder().decode(bytes) === $("text").value) $("text").value = "";
  $("first-lines").checked = false;
});
