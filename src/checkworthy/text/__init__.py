"""From text to what a network reads: normalising, tokenizing and the language check."""
