"""Writes debates whose speakers are known in every layout, reads them back, and counts the words in the wrong mouth."""
