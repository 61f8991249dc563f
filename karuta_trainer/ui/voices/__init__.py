"""The screens for choosing, importing, checking and recording voices."""
