"""Today: what was left, the reminders, and the day so far."""
