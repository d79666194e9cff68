"""Talking to the API server: calls, a mirror of what is watched, and leader election."""
