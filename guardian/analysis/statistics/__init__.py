"""Figures about the past. Each function reads a connection, from `since` up to but not `until`."""
