"""Computer players and simulated matches. Pure: every answer follows from a seed."""
