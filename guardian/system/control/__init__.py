"""How commands reach the one running instance."""
