"""The cards' pictures as SVG, on a canvas 100 wide and 160 high."""
