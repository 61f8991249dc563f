"""Japanese 51: collect one suit by swapping with five open cards."""
