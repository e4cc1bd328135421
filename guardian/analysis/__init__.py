"""What is worked out from recorded activity: replay and import, the personal model, statistics."""
