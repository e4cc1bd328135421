"""The links to the outside. Each is off until the person sets it up."""
