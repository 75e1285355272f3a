// Calls to the service that sent this page.

let key = "";

export function setKey(value) {
  key = value;
}

export class ApiError extends Error {
  constructor(message, status, code) {
    super(message);
    Object.assign(this, { status, code });
  }
}

async function call(path, body, signal) {
  const headers = key ? { "x-api-key": key } : {};
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const reply = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new ApiError("The service did not answer. Check that it is running, and try again.");
  });
  if (reply.ok) return reply;
  const details = (await reply.json().catch(() => null))?.error ?? {};
  if (reply.status === 401) {
    details.message = key ? "The service did not accept that API key." : "This service needs an API key.";
  }
  throw new ApiError(details.message ?? `The service answered with status ${reply.status}.`, reply.status, details.code);
}

export async function listModels() {
  return (await call("v1/models")).json();
}

/** `source` holds a `file` or a `text`, and the options for reading it. */
export async function scoreTranscript(source, model, signal) {
  let body = { ...source, ...(model && { model }) };
  if (source.file) {
    const form = new FormData();
    for (const [name, value] of Object.entries(body)) form.append(name, value);
    body = form;
  }
  return (await call("v1/transcripts", body, signal)).json();
}

/** The language was judged on the whole transcript, so it is not judged again on one sentence. */
export async function explainText(text, model, threshold, signal) {
  const reply = await call("v1/explain", { texts: [text], model, threshold, any_language: true }, signal);
  return (await reply.json()).results[0];
}

export async function exportFile(request, signal) {
  return (await call("v1/export", request, signal)).blob();
}
