"""The windows. They run in short-lived processes, and reach the engine through the API."""
