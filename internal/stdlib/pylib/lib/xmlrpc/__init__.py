"""XML-RPC, which coil does not offer."""
