"""The front end for assistants, by the Model Context Protocol."""
