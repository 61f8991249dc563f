"""A club's roster and its running events."""
