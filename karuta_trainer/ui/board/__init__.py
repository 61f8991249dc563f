"""The one board widget, and the drawing of cards."""
