// The ways in: a pasted text, a chosen or dropped file, and the sample.

import { $ } from "../common/dom.js";
import { state, watch } from "../review/state.js";
import { isReviewing } from "../screens.js";
import { enabled, offerModels } from "../service/models.js";
import { showProblem } from "../service/problems.js";
import { SAMPLE } from "./sample.js";
import { openFile } from "./scoring.js";

/** Only options that the user can see count. A file dropped on a review is read as if the page were new. */
const options = () => (isReviewing() ? {} : { model: $("first-model").value, lines: $("first-lines").checked });

const PASTED = "Pasted text";

$("intake-form").onsubmit = (event) => {
  event.preventDefault();
  openFile(new File([$("text").value], PASTED), options());
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("intake-form").requestSubmit();
};
$("file").onchange = () => {
  const [file] = $("file").files;
  if (file) openFile(file, options());
  $("file").value = "";
};
$("sample").onclick = () => openFile(new File([SAMPLE], "sample.txt"));

// A file may be dropped anywhere; left to itself, the browser would leave the page to open it.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const { files } = event.dataTransfer;
    if (files.length > 1) showProblem(new Error("Drop one file at a time."));
    else if (files.length) openFile(files[0], options());
  });
}

// Options belong to the review that they made. A pasted text is cleared once a review holds it.
watch(["enabled", "doc"], () => offerModels($("first-model"), enabled.default));
watch(["doc"], () => {
  const { name, bytes } = state.review.source;
  if (name === PASTED && new TextDecoder().decode(bytes) === $("text").value) $("text").value = "";
  $("first-lines").checked = false;
});
