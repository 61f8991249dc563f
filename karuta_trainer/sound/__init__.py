"""Voices, the script of a reading, the speaker, and the clock that they share."""
