"""Drills, review scheduling and advice, as pure functions of what they are given."""
