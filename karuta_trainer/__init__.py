"""Karuta Trainer: memorise, drill, read and judge competitive karuta."""

__version__ = "0.1.0"
