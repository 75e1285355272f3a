// Starts the page. Each view registers its own watchers when it is imported.

import "./explanation.js";
import "./claims.js";
import "./actions.js";
import "./export.js";
import "./filters.js";
import "./intake.js";
import "./lists.js";
import "./reading.js";
import "./saved.js";
import "./timeline.js";
import "./transcript.js";
import { service } from "./api.js";
import { $ } from "./dom.js";
import { library } from "./library.js";
import { loadModels } from "./models.js";
import { cancel } from "./notices.js";
import { showProblem } from "./problems.js";
import { NO_REVIEW } from "./review.js";
import { pending } from "./scoring.js";
import { followAddress } from "./screens.js";
import { show } from "./state.js";

for (const dialog of document.querySelectorAll("dialog")) dialog.querySelector(".close").onclick = () => dialog.close();
$("help").onclick = () => $("help-dialog").showModal();

library.addEventListener("forget", ({ detail: id }) => {
  for (const scoring of id ? [id] : pending.keys()) cancel(scoring);
});

const connect = () => loadModels().catch((error) => showProblem(error, connect));

show(NO_REVIEW);
await followAddress();
await connect();
// If the service was down or wanted a key, its first answer to anything is the time to ask again.
service.addEventListener("answer", connect, { once: true });
