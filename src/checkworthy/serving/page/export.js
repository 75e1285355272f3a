// Downloads what is on the page, flagged at the threshold that the slider now gives.

import { exportFile } from "./api.js";
import { $, counted, el } from "./dom.js";
import { explanationOf } from "./explanation.js";
import { attempt } from "./notices.js";
import { isFlagged, state } from "./state.js";

const KEEP_LINK_MS = 60_000;

function download(scope, format) {
  const { doc, claims, threshold } = state;
  const results = (scope === "all" ? doc.sentences : claims).map((sentence) => ({
    ...sentence.result,
    ...explanationOf(sentence),
    flagged: isFlagged(sentence),
  }));
  const work = async (signal) => {
    const file = await exportFile({ results, format, title: doc.title, model: doc.model, threshold }, signal);
    const name = `${doc.title.replace(/\.\w+$/, "")}-${scope === "all" ? "scored" : "claims"}.${format}`;
    const link = el("a", { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_LINK_MS);
  };
  attempt("Preparing the file…", work, () => download(scope, format));
}

$("export").onclick = () => {
  const [listed, all] = $("export-form").elements.scope;
  listed.disabled = !state.claims.length;
  all.checked ||= listed.disabled;
  $("scope-claims").textContent = `The ${counted(state.claims.length, "claim")} listed, ranked`;
  $("scope-all").textContent = `All ${counted(state.doc.sentences.length, "sentence")}, in spoken order`;
  $("export-dialog").showModal();
};
$("export-cancel").onclick = () => $("export-dialog").close();
$("export-form").onsubmit = ({ target: { elements } }) => download(elements.scope.value, elements.format.value);
