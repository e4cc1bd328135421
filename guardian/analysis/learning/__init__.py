"""The personal model: fitted in a process of its own, and used only while it wins."""
