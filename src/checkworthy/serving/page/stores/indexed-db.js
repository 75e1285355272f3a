// Reviews in the browser's IndexedDB. Each mark is a record of its own, so two tabs never write over each other's.

import { completed, marksFrom, titleOf } from "../review/review.js";

const VERSION = 1;
/** A head is the little that the list of reviews needs. A body is the source and its scoring. */
const STORES = ["heads", "bodies", "settings", "marks"];

let opening = null;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("checkworthy", VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await outcome(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = null;
  };
  return database;
}

async function begin(mode) {
  const database = await (opening ??= open()).catch((error) => {
    opening = null;
    throw error;
  });
  const transaction = database.transaction(STORES, mode);
  return [Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])), transaction];
}

/** All of `work` is stored, or none of it. */
async function write(work) {
  const [stores, transaction] = await begin("readwrite");
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The write was abandoned."));
    try {
      work(stores);
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/** The keys that begin with these parts. An array sorts after every number and string. */
const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

function putMarks(marks, id, changes) {
  for (const change of changes) {
    const [field, index, value] = change;
    if (value === null) marks.delete([id, field, index]);
    else marks.put(change, [id, field, index]);
  }
}

export function headOf(review) {
  const { id, created, scoring } = review;
  return { id, created, name: titleOf(review), model: scoring.model, sentences: scoring.sentences.length };
}

export const putReview = (review, changes) =>
  write(({ heads, bodies, settings, marks }) => {
    const { id, created, source, scoring } = review;
    heads.put(headOf(review), id);
    bodies.put({ id, created, source, scoring }, id);
    settings.put(review.settings, id);
    putMarks(marks, id, changes);
  });

export const putChanges = ({ id }, changes) => write(({ marks }) => putMarks(marks, id, changes));
export const putSettings = (review) => write(({ settings }) => settings.put(review.settings, review.id));

export const deleteReview = (id) =>
  write((stores) => STORES.forEach((name) => stores[name].delete(name === "marks" ? under(id) : id)));
export const deleteAll = () => write((stores) => STORES.forEach((name) => stores[name].clear()));

/** Undefined if there is no such review. */
export async function getReview(id) {
  const [{ bodies, settings, marks }] = await begin("readonly");
  const [body, seen, changes] = await Promise.all(
    [bodies.get(id), settings.get(id), marks.getAll(under(id))].map(outcome),
  );
  return body && { ...body, scoring: completed(body.scoring), settings: seen ?? {}, marks: marksFrom(changes) };
}

/** Every review's head, with its verdicts. */
export async function getHeads() {
  const [{ heads, marks }] = await begin("readonly");
  const withVerdicts = async (head) => {
    const changes = await outcome(marks.getAll(under(head.id, "verdict")));
    return { ...head, verdicts: changes.map(([, , verdict]) => verdict) };
  };
  return Promise.all((await outcome(heads.getAll())).map(withVerdicts));
}
