"""Practice on real cards."""
