"""An optional second reader of sentences, behind an OpenAI-compatible endpoint."""
