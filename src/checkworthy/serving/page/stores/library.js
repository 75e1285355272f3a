// What either store tells the page.

/** Fires "change" when the list of reviews or the state of saving has changed, and "forget" with an id or null. */
export const library = new EventTarget();

export const announceChange = () => library.dispatchEvent(new Event("change"));
export const announceForgotten = (id) => library.dispatchEvent(new CustomEvent("forget", { detail: id }));
