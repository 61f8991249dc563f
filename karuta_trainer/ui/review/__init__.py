"""The review of a match (感想戦)."""
