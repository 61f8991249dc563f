"""Screen pieces that the games share."""
