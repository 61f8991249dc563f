"""The poem library and the named card sets."""
