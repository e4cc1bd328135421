"""Intent Guardian: the engine, the store, the command line and the windows."""

__version__ = "1.1.0"
