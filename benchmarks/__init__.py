"""Measurements against the project's targets: `python -m benchmarks.NAME` exits 1 on a miss."""
