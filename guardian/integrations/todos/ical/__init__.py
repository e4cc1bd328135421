"""Reads and writes iCalendar to-dos (RFC 5545)."""
