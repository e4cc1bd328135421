"""Reads the CSV that Todoist writes for a project."""
