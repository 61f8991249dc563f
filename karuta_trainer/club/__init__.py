"""Rosters, draws, standings and ratings."""
