// The way in: a pasted text or a file goes to the service, and its reply to the views.

import "./explanation.js";
import "./claims.js";
import "./export.js";
import "./filters.js";
import "./timeline.js";
import "./transcript.js";
import { listModels, scoreTranscript } from "./api.js";
import { $, counted, el, fill } from "./dom.js";
import { attempt, showProblem } from "./notices.js";
import { SAMPLE } from "./sample.js";
import { isFlagged, show, state, update, watch } from "./state.js";

let modelsKnown = false;
let lastSource = null;

async function loadModels() {
  if (modelsKnown) return;
  const { models, default: first } = await listModels();
  fill($("model"), models.map(({ name, description }) => el("option", { value: name, title: description }, name)));
  $("model").value = first;
  modelsKnown = true;
}

async function score(source, model = $("model").value) {
  lastSource = source;
  const work = async (signal) => {
    await loadModels();
    const reply = await scoreTranscript(source, model, signal);
    const fromIntake = $("review").hidden;
    setReviewing(true);
    show(source, reply);
    $("model").value = reply.model;
    if (fromIntake) $("title").focus();
  };
  const retry = (options) => score(options ? { ...source, ...options } : source, model);
  if (!(await attempt(`Scoring ${source.file?.name ?? "the text"}…`, work, retry)) && !$("review").hidden) {
    $("model").value = state.doc.model;
  }
}

function scoreFile(file) {
  if (file) score({ file, lines: $("lines").checked });
}

function setReviewing(on) {
  $("intake").hidden = on;
  $("back").hidden = !state.doc;
  for (const id of ["review", "new", "export"]) $(id).hidden = !on;
  document.body.classList.toggle("reviewing", on);
}

$("intake-form").onsubmit = (event) => {
  event.preventDefault();
  score({ text: $("text").value, lines: $("lines").checked });
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("intake-form").requestSubmit();
};
$("file").onchange = () => {
  scoreFile($("file").files[0]);
  $("file").value = "";
};
$("sample").onclick = () => score({ file: new File([SAMPLE], "sample.txt") });
$("model").onchange = () => {
  // A text that one model refused, or is still scoring, goes to the model just chosen.
  const pending = !$("problem").hidden || !$("busy").hidden;
  if (pending && lastSource) score(lastSource);
  else if (!$("review").hidden) score(state.doc.source);
};
$("new").onclick = () => {
  setReviewing(false);
  $("text").select();
};
$("back").onclick = () => {
  setReviewing(true);
  $("model").value = state.doc.model;
  $("title").focus();
};

// A file may be dropped anywhere; left to itself, the browser would leave the page to open it.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const { files } = event.dataTransfer;
    if (files.length > 1) showProblem(new Error("Drop one file at a time."));
    else scoreFile(files[0]);
  });
}

const switches = document.querySelectorAll(".switch button");
for (const button of switches) button.onclick = () => update({ view: button.dataset.view });

watch(["doc", "threshold"], () => {
  const { title, sentences } = state.doc;
  document.title = `${title} · Checkworthy`;
  $("title").textContent = title;
  $("summary").textContent =
    `${counted(sentences.filter(isFlagged).length, "claim")} in ${counted(sentences.length, "sentence")}`;
});

watch(["view"], () => {
  $("review").dataset.view = state.view;
  for (const button of switches) button.ariaPressed = String(button.dataset.view === state.view);
});

const start = () => loadModels().catch((error) => showProblem(error, start));
start();
