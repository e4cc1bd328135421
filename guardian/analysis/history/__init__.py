"""Recorded activity: reading it, and running it through the engine."""
