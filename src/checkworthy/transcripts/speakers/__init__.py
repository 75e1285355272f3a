"""Who is speaking: labels, turns and names."""
