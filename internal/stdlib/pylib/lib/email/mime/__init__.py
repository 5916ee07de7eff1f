"""Ready-made kinds of message, for the older interface."""
