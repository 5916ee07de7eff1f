"""The resource readers, under their older name."""

from .resources.readers import FileReader, MultiplexedPath, NamespaceReader, ZipReader

__all__ = ["FileReader", "MultiplexedPath", "NamespaceReader", "ZipReader"]
