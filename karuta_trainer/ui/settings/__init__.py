"""The settings screen, a page per subject."""
