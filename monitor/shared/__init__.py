"""What `monitor` and `notifier` both need. It imports nothing else of ours."""
