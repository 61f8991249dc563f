"""The personal layout (定位置): its text form, laying out by it, and advice on it."""
