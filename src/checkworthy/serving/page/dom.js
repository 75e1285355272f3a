// Small helpers. Users' text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Like replaceChildren, for more nodes than a call can take as arguments. */
export function fill(parent, nodes) {
  const fragment = document.createDocumentFragment();
  for (const node of nodes) fragment.append(node);
  parent.replaceChildren(fragment);
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** h:mm:ss, rounded down so that a player sent there starts before the words. */
export function clock(seconds) {
  if (seconds == null) return "";
  const whole = Math.floor(Math.max(seconds, 0));
  const two = (value) => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

/** Bring a node into view inside its own pane, without moving the page when the pane scrolls by itself. */
export function reveal(node, pane) {
  if (!node || !pane.offsetParent) return;
  const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const margin = Math.max(0, (frame.height - box.height) / 3);
  if (getComputedStyle(pane).overflowY === "visible") {
    if (box.top < 60 || box.bottom > innerHeight) node.scrollIntoView({ block: "start" });
  } else if (box.top < frame.top - 1 || box.bottom > frame.bottom + 1) {
    pane.scrollTop += box.top - frame.top - margin;
  }
}
