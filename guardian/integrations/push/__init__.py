"""The phone, reached through Apprise in a child process."""
