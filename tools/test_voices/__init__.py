"""Synthetic readers whose true mora times are known, for training and measuring the aligner."""
