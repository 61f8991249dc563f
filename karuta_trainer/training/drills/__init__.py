"""What each drill asks, and how an answer is judged."""
