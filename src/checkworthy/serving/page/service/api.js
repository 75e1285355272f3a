// Calls to the service that sent this page.

/** Entries asked for. The page cuts and filters them itself, so that needs no second scoring. */
const SHORTLIST_DEPTH = 100;

/** Fires "answer" whenever the service has answered a call. */
export const service = new EventTarget();

let key = "";

/** Only a member's key is ever stored, by the desk's own module. */
export const currentKey = () => key;
export function setKey(value) {
  key = value;
}

export class ApiError extends Error {
  constructor(message, code, status) {
    super(message);
    Object.assign(this, { code, status });
  }
}

const silence = () => new ApiError("The service did not answer. Check that it is running.", "unreachable");

async function refusal(reply, path) {
  const { status } = reply;
  if (status === 401) {
    const wanted = path.startsWith("v1/desk/")
      ? "This desk needs your own key, from the colleague who invited you."
      : "This service needs an API key.";
    return new ApiError(key ? `The service did not accept that API key. ${wanted}` : wanted, "key", status);
  }
  const { message, code } = (await reply.json().catch(() => null))?.error ?? {};
  if (message) return new ApiError(message, code, status);
  // What follows was said by a proxy in front of the service.
  if (status === 413) return new ApiError("That is more than the service takes at once.", "limit", status);
  return status >= 502 ? silence() : new ApiError(`The service answered with status ${status}.`, "other", status);
}

export async function call(path, { body, method, headers = {}, signal, read = (reply) => reply.json() } = {}) {
  if (key) headers["x-api-key"] = key;
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const broken = (error) => Promise.reject(signal?.aborted ? error : silence());
  const reply = await fetch(path, { method: method ?? (body ? "POST" : "GET"), headers, body, signal }).catch(broken);
  if (!reply.ok) throw await refusal(reply, path);
  const content = await read(reply).catch(broken);
  service.dispatchEvent(new Event("answer"));
  return content;
}

export const listModels = () => call("v1/models");

/** A file with those of the fields that have a value. */
export function formOf(file, fields) {
  const form = new FormData();
  form.append("file", file);
  for (const [field, value] of Object.entries(fields)) if (value) form.append(field, value);
  return form;
}

/** Every sentence of a source with its score and context, and a deep shortlist. */
export function scoreSource({ name, bytes, options }, signal) {
  const fields = { ...options, top: SHORTLIST_DEPTH, transcript: true, outline: true, keep_speakers: true };
  return call("v1/shortlist", { body: formOf(new File([bytes], name), fields), signal });
}

// The language was judged on the whole transcript, so these two do not judge it again on a few sentences.

/** The result's explanation, with `words`: its attributions, each with the level of its shading. */
export async function explainText(text, model, threshold, signal) {
  const asked = { texts: [text], model, threshold, any_language: true, fact_checks: false, shading: true };
  const { results, shading } = await call("v1/explain", { body: asked, signal });
  const [[{ attributions, completeness_error, reduced, quote }], [{ levels, excerpt }]] = [results, shading];
  const words = attributions.map((word, at) => ({ ...word, level: levels[at] }));
  return { attributions, completeness_error, reduced, quote, words, excerpt };
}

/** At a threshold of 0 every text is flagged, and so gets its likely and its closest fact-checks. */
export async function matchTexts(texts, { checked_before }) {
  const body = { texts, threshold: 0, any_language: true, checked_before: checked_before || undefined };
  return (await call("v1/score", { body })).results;
}

export const exportFile = (request, signal) =>
  call("v1/export", { body: request, signal, read: (reply) => reply.blob() });
