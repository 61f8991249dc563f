"""Koi-Koi, the hanafuda game for two. Everything outside `screens` is free of Qt."""
