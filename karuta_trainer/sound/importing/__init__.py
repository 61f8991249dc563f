"""From a folder or a zip of somebody's recordings to verses that can be played and timed."""
