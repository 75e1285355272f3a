// Starts the page. Each view registers its own watchers when it is imported.

import "./claims/explanation.js";
import "./claims/list.js";
import "./claims/actions.js";
import "./claims/arrivals.js";
import "./claims/filters.js";
import "./claims/tabs.js";
import "./desk/actions.js";
import "./desk/filters.js";
import "./desk/overview.js";
import "./files/export-dialog.js";
import "./intake/intake.js";
import "./intake/saved.js";
import "./transcript/reading.js";
import "./transcript/timeline.js";
import "./transcript/transcript.js";
import { $ } from "./common/dom.js";
import { cancel, clearMessages } from "./common/notices.js";
import { onEvent } from "./desk/events.js";
import { desk, enter, leave, recallKey } from "./desk/member.js";
import { pending } from "./intake/scoring.js";
import { NO_REVIEW } from "./review/review.js";
import { show } from "./review/state.js";
import { followAddress } from "./screens.js";
import { service } from "./service/api.js";
import { enabled, loadModels, refreshModels } from "./service/models.js";
import { showProblem } from "./service/problems.js";
import { library } from "./stores/library.js";

for (const dialog of document.querySelectorAll("dialog")) dialog.querySelector(".close").onclick = () => dialog.close();
$("help").onclick = () => $("help-dialog").showModal();

library.addEventListener("forget", ({ detail: id }) => {
  for (const scoring of id ? [id] : pending.keys()) cancel(scoring);
  clearMessages();
});

let connecting = null;

async function meetService() {
  await loadModels();
  if (!enabled.desk || desk.entered) return;
  await enter();
  if (!location.hash.startsWith("#review=")) await followAddress();
}

function connect() {
  connecting ??= meetService()
    .catch((error) => showProblem(error, connect))
    .finally(() => (connecting = null));
  return connecting;
}

onEvent(["refused"], async (error) => {
  leave();
  await followAddress();
  showProblem(error, connect);
});

$("sign-in").onclick = connect;

recallKey();
show(NO_REVIEW);
await followAddress();
await connect();
// If the service was down or wanted a key, its first answer to anything is the time to ask again.
if (!enabled.default) service.addEventListener("answer", connect, { once: true });
addEventListener("focus", refreshModels);
for (const id of ["first-model", "model"]) $(id).onpointerenter = $(id).onfocus = refreshModels;
