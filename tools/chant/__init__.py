"""Builds the chanted voice in `audio/chant`. Run it with `scripts/build-voice`."""
