"""Practice with real cards: the hands-free reading and the judging of it."""
