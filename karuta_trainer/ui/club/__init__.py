"""Club night: the roster, events, brackets and records."""
