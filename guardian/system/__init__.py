"""The operating system's side: folders, logs, files, child processes and the control channel."""
