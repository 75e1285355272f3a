// Who is at the desk, and their key. It is kept for this tab, or on request for this browser.

import { $ } from "../common/dom.js";
import { update } from "../review/state.js";
import { currentKey, setKey } from "../service/api.js";
import { listenAfter } from "./events.js";
import { getMember } from "./requests.js";

const STORED_AS = "checkworthy-desk-key";

/** The reply of /v1/desk/me, and whether the desk has let this page in. */
export const desk = { entered: false, member: null, members: [], speakers: [], latest_date: null };

/** A browser may refuse all storage. The key is then asked for after each reload. */
function withStorage(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const isRemembered = () => Boolean(withStorage(() => localStorage.getItem(STORED_AS)));

function storeKey(key, lasting) {
  withStorage(() => {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(STORED_AS);
    if (key) (lasting ? localStorage : sessionStorage).setItem(STORED_AS, key);
  });
}

export function recallKey() {
  setKey(withStorage(() => sessionStorage.getItem(STORED_AS) ?? localStorage.getItem(STORED_AS)) ?? "");
}

export async function enter() {
  const about = await getMember();
  if (!desk.entered) {
    storeKey(about.member && currentKey(), isRemembered());
    listenAfter(about.last_event_id);
  }
  Object.assign(desk, about, { entered: true });
  update({ desk });
}

export function leave() {
  storeKey("");
  listenAfter(null);
  Object.assign(desk, { entered: false, member: null, members: [], speakers: [] });
  update({ desk });
}

$("member").onclick = () => {
  $("member-label").textContent = `Signed in as ${desk.member}`;
  $("remember").checked = isRemembered();
  $("member-dialog").showModal();
};
$("remember").onchange = () => storeKey(currentKey(), $("remember").checked);
$("sign-out").onclick = () => {
  storeKey("");
  location.reload();
};
