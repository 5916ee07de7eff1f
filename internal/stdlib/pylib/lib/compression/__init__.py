"""Other names for the modules that compress."""
