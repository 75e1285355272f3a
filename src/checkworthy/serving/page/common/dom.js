// Small helpers. Text from users, files and archives only ever enters the page as text nodes.

const KEEP_DOWNLOAD_MS = 60_000;

export const $ = (id) => document.getElementById(id);

/** An element. `data` holds its data attributes, and children that are false or empty are left out. */
export function el(tag, { data, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  Object.assign(node.dataset, data);
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

const RIGHT_TO_LEFT = new Set(["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"]);

/** The properties of an element that holds a sentence's words. With no language, its first letters set the direction. */
export const inLanguageOf = ({ language }) =>
  language ? { lang: language, dir: RIGHT_TO_LEFT.has(language) ? "rtl" : "ltr" } : { dir: "auto" };

export const button = (label, properties) => el("button", { type: "button", ...properties }, label);

/** The label as a link if the address is http or https, and as plain text otherwise. */
export function link(address, label) {
  const safe = /^https?:\/\/\S+$/i.test(address ?? "") && URL.canParse(address);
  return safe ? el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, label) : label;
}

/** Like replaceChildren, for more nodes than a call can take as arguments. */
export function fill(parent, nodes) {
  const fragment = document.createDocumentFragment();
  for (const node of nodes) fragment.append(node);
  parent.replaceChildren(fragment);
}

export const holdsSelection = (node) => !getSelection().isCollapsed && getSelection().containsNode(node, true);

/** Make `old` look like `fresh` by changing only what differs, so that the focus, a caret and a selection stay. */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || !(old instanceof Element)) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  if (old.matches(".words") && holdsSelection(old) && old.textContent === fresh.textContent) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.matches("input, textarea") && old.value !== fresh.value) old.value = fresh.value;
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((child, at) => (had[at] ? morph(had[at], child) : old.append(child)));
  for (const child of had.slice(wanted.length)) child.remove();
}

/** Scroll a pane until a node shows: just far enough, or with `room`, that share of the pane above it. */
export function reveal(node, pane, room = 0) {
  if (!node?.isConnected) return;
  const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const [above, below] = [box.top - frame.top, box.bottom - frame.bottom];
  if (above > -1 && below < 1) return;
  pane.scrollTop += room ? above - room * Math.max(0, frame.height - box.height) : Math.min(above, Math.max(below, 0));
}

export function download(file, name) {
  const anchor = el("a", { href: URL.createObjectURL(file), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_DOWNLOAD_MS);
}
