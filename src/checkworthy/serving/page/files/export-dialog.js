// The export dialog: an assignment sheet, the claims or sentences on the page, labels, or the whole review.

import { $, download } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { isListing } from "../desk/claims.js";
import { deskExports } from "../desk/exports.js";
import { titleOf } from "../review/review.js";
import { isFiltered, keptClaims, state } from "../review/state.js";
import { exportFile } from "../service/api.js";
import { attempt } from "../service/problems.js";
import { exportRequest } from "./export-request.js";
import { labelsFile } from "./labels.js";
import { SUFFIX, writeReview } from "./review-file.js";

const form = $("export-form");

/** The scopes that the service writes, in any of its formats: their sentences, and the end of the file's name. */
const SHEETS = {
  kept: [keptClaims, "assignments"],
  listed: [() => state.claims, "claims"],
  all: [() => state.doc.sentences.filter(({ passes }) => passes), "scored"],
};

let exports = 0;

function send(name, fetchFile) {
  const job = {
    lane: `export ${exports++}`,
    label: `Preparing ${name}…`,
    subject: "The export",
    retry: () => send(name, fetchFile),
  };
  attempt(job, async (signal) => download(await fetchFile(signal), name));
}

form.onsubmit = async () => {
  const { scope, format } = Object.fromEntries(new FormData(form));
  if (isListing()) return send(...deskExports(format)[scope].slice(1));
  const stem = titleOf(state.review).replace(/\.[a-z]\w{1,4}$/i, "");
  if (scope === "labels") return download(labelsFile([state.review]), `${stem}-labels.jsonl`);
  if (scope === "review") return download(await writeReview(state.review), stem + SUFFIX);
  const [sentences, ending] = SHEETS[scope];
  // The request is made at once, so a scoring that ends meanwhile cannot mix two models in one file.
  const request = exportRequest(scope, sentences(), format);
  send(`${stem}-${ending}.${format}`, (signal) => exportFile(request, signal));
};

form.onchange = () => ($("formats").disabled = !(form.elements.scope.value in SHEETS));

/** By scope, whether there is anything in it, and what. */
function reviewScopes() {
  const [kept, listed, all] = Object.values(SHEETS).map(([sentences]) => sentences().length);
  const decisions = state.review.marks.verdict.size;
  const filtered = isFiltered() ? " that pass the filters" : "";
  return {
    kept: [kept, kept ? `${counted(kept, "kept claim")}, with context, assignees and notes` : "Keep a claim first"],
    listed: [listed, `${counted(listed, "claim")}${filtered}, in context`],
    all: [all, `${counted(all, "sentence")}${filtered}, in spoken order`],
    review: !state.review.store && [1, "The file, its scores and all your work, for a colleague to open here"],
    labels: [
      decisions,
      decisions ? `${counted(decisions, "decision")}, to train a model on` : "Keep or dismiss a claim first",
    ],
  };
}

const listScopes = () =>
  Object.fromEntries(Object.entries(deskExports()).map(([scope, [holds]]) => [scope, [1, holds]]));

$("export").onclick = () => {
  const scopes = isListing() ? listScopes() : reviewScopes();
  const radios = [...form.elements.scope];
  for (const radio of radios) {
    const [count, description] = scopes[radio.value] || [];
    radio.parentNode.hidden = !description;
    radio.disabled = !count;
    radio.parentNode.querySelector("small").textContent = description;
  }
  // The choice follows what is on the page, never an earlier visit to this dialog.
  (radios.find((radio) => !radio.disabled) ?? radios[0]).checked = true;
  form.onchange();
  $("export-dialog").showModal();
};
