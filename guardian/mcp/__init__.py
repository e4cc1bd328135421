"""What an assistant can ask and be told."""
