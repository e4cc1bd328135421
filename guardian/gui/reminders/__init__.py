"""The Reminders page, and the list and the editor that Today shares with it."""
