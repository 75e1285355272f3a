"""How the desk bears a million sentences (`scale`), and how soon a live sentence reaches every screen (`live`)."""
