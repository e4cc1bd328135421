"""A made-up week, for trying the windows without any history of one's own."""
