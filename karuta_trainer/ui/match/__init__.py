"""Playing a match against the computer."""
