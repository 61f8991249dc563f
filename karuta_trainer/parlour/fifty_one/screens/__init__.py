"""The screens of Japanese 51."""
