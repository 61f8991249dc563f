"""The window: a module or folder per screen."""
