"""What the words of two English claims share, and where they part. Embeddings blur figures and ignore "not"."""
