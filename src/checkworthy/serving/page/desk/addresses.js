// The addresses of the desk's screens. They hold ids and filters, never a key.

const address = (parts) => `#${new URLSearchParams(parts)}`;

export const TRANSCRIPTS = "#transcripts";
export const addressOfClaims = (filters) => address(filters).replace("#", "#claims&").replace(/&$/, "");
export const addressOfClaim = ({ id }) => addressOfClaims({ claim: id });
export const addressOfTranscript = (id, index) => address({ transcript: id, ...(index != null && { at: index }) });
