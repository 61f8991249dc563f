"""The layout editor and the placing drill."""
