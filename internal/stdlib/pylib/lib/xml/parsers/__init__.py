"""The parser on which the other XML modules are built."""
