"""The resident process: wires the watchers, the engine, the store and the notifier."""
