// The desk's routes.

import { call, formOf } from "../service/api.js";

const ask = (path, options) => call(`v1/desk/${path}`, options);
const one = (things, id) => `${things}/${encodeURIComponent(id)}`;
const asFile = (signal) => ({ signal, read: (reply) => reply.blob() });

export const getMember = () => ask("me");

export const getClaims = (query) => ask(`claims?${query}`);
export const getClaimsFile = (query, signal) => ask(`claims?${query}`, asFile(signal));
export const getLabels = (signal) => ask("labels", asFile(signal));
export const getTrends = () => ask("trends?top=4");

export const getClaim = (id) => ask(one("claims", id));
export const makeClaim = (transcript_id, index) => ask("claims", { body: { transcript_id, index } });
/** Refused with the code "conflict" if a field is no longer as `expected`. */
export const editClaim = (id, fields, expected) =>
  ask(one("claims", id), { method: "PATCH", body: { ...fields, expected } });
export const splitClaim = (id, transcript_id, index) =>
  ask(`${one("claims", id)}/split`, { body: { transcript_id, index } });
export const joinClaims = (id, claim_id) => ask(`${one("claims", id)}/join`, { body: { claim_id } });

export const getTranscripts = (top) => ask(`transcripts?top=${top}`);
export const getLiveTranscripts = () => ask("transcripts?live=true");
export const getTranscript = (id) => ask(one("transcripts", id));
export const addTranscript = (file, fields, signal) => ask("transcripts", { body: formOf(file, fields), signal });
export const editTranscript = (id, body) => ask(one("transcripts", id), { method: "PATCH", body });
export const forgetTranscript = (id) => ask(one("transcripts", id), { method: "DELETE" });

export const getWatches = () => ask("watches");
export const addWatch = (body) => ask("watches", { body });
export const markWatchSeen = (id) => ask(`${one("watches", id)}/seen`, { body: {} });
export const removeWatch = (id) => ask(one("watches", id), { method: "DELETE" });

/** An EventSource cannot send the key in a header, so the stream is read by hand. */
export const openEvents = (after, signal) =>
  ask("events", { headers: { "last-event-id": after }, signal, read: async ({ body }) => body });
