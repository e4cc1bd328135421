"""Finding reminders and past tasks, by their words or by their meaning."""
