"""A private screen, hand and room for tests and benchmarks. Linux only."""
