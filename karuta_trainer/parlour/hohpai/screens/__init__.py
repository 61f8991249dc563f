"""The screens of Ho-Hpai."""
