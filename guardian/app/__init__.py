"""All that a front end may ask, as one typed API."""
