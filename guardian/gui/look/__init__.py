"""Colours, and the widgets that all windows are made of."""
