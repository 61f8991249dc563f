"""Strike timing on real cards: live, from a recording, and in solo practice."""
