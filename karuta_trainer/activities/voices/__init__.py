"""Importing, recording, correcting and sharing a player's own voices."""
