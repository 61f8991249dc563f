"""Finds a known reading in the sound of a room, removes it, and times the strike that is left."""
