"""The drills and the beginner's path."""
