"""Calendars: read in a child process, and kept as a short list of appointments."""
