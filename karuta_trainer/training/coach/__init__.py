"""The coach: a model of the player, and what it makes of their matches."""
