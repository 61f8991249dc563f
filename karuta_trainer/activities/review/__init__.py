"""Reviewing a match: its turns one by one, what the coach says, and the practice that follows."""
