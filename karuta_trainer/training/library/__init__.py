"""The poem library: search, the kimariji tree, and named card sets."""
