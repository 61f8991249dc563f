"""Drills under way: state machines that store each answer as it is given."""
