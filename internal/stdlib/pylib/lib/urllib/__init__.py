"""URLs as text. There is no urllib.request: scripts have no network."""
