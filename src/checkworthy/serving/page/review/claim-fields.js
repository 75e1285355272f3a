// What a claim may carry, shared by its card and by the check of a review file.

/** The service's kinds of claim, as a card names them. */
export const KINDS = {
  quantity: "Figure",
  record: "Track record",
  cause: "Cause and effect",
  rule: "Law or rule",
  prediction: "Prediction",
  personal: "Personal story",
  other: "",
};

export const MOST_CHARACTERS = { assignee: 200, note: 2000, speaker: 200 };
