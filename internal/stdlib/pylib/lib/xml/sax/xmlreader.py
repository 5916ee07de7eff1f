"""The interfaces of a SAX parser, its input and the attributes that it reports."""

from . import handler
from ._exceptions import SAXNotRecognizedException, SAXNotSupportedException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _accessors(field: str) -> tuple[Any, Any]:
    return lambda self: getattr(self, field), lambda self, value: setattr(self, field, value)


class XMLReader:
    """A parser, with its handlers."""

    def __init__(self) -> None:
        self._cont_handler, self._dtd_handler = handler.ContentHandler(), handler.DTDHandler()
        self._ent_handler, self._err_handler = handler.EntityResolver(), handler.ErrorHandler()

    getContentHandler, setContentHandler = _accessors("_cont_handler")
    getDTDHandler, setDTDHandler = _accessors("_dtd_handler")
    getEntityResolver, setEntityResolver = _accessors("_ent_handler")
    getErrorHandler, setErrorHandler = _accessors("_err_handler")

    def parse(self, source: Any) -> None:
        raise NotImplementedError("This method must be implemented!")

    def setLocale(self, locale: str) -> None:
        raise SAXNotSupportedException("Locale support not implemented")

    def getFeature(self, name: str) -> Any:
        raise SAXNotRecognizedException(f"Feature '{name}' not recognized")

    def setFeature(self, name: str, state: Any) -> None:
        XMLReader.getFeature(self, name)

    def getProperty(self, name: str) -> Any:
        raise SAXNotRecognizedException(f"Property '{name}' not recognized")

    def setProperty(self, name: str, value: Any) -> None:
        XMLReader.getProperty(self, name)


class IncrementalParser(XMLReader):
    """A parser that can be fed in pieces."""

    def __init__(self, bufsize: int = 2**16) -> None:
        super().__init__()
        self._bufsize = bufsize

    def parse(self, source: Any) -> None:
        from .saxutils import prepare_input_source

        self.prepareParser(source := prepare_input_source(source))
        stream = source.getCharacterStream() or source.getByteStream()
        while data := stream.read(self._bufsize):
            self.feed(data)
        self.close()

    def feed(self, data: Any) -> None:
        raise NotImplementedError("This method must be implemented!")

    def prepareParser(self, source: Any) -> None:
        raise NotImplementedError("prepareParser must be overridden!")

    def close(self) -> None:
        raise NotImplementedError("This method must be implemented!")

    def reset(self) -> None:
        raise NotImplementedError("This method must be implemented!")


class Locator:
    """Where in a document an event is."""

    def getColumnNumber(self) -> Any:
        return -1

    def getLineNumber(self) -> Any:
        return -1

    def getPublicId(self) -> Any:
        return None

    def getSystemId(self) -> Any:
        return None


class InputSource:
    """A document's ids and encoding, and a stream to read it from."""

    def __init__(self, system_id: Any = None) -> None:
        self._system_id = system_id
        self._public_id = self._encoding = self._bytes = self._characters = None

    getPublicId, setPublicId = _accessors("_public_id")
    getSystemId, setSystemId = _accessors("_system_id")
    getEncoding, setEncoding = _accessors("_encoding")
    getByteStream, setByteStream = _accessors("_bytes")
    getCharacterStream, setCharacterStream = _accessors("_characters")


class AttributesImpl:
    """An element's attributes, as a mapping that cannot be changed."""

    def __init__(self, attrs: Any) -> None:
        self._attrs = attrs

    def __len__(self) -> int:
        return len(self._attrs)

    def __getitem__(self, name: Any) -> str:
        return self._attrs[name]

    def __contains__(self, name: Any) -> bool:
        return name in self._attrs

    def get(self, name: Any, alternative: Any = None) -> Any:
        return self._attrs.get(name, alternative)

    def keys(self) -> list[Any]:
        return [*self._attrs.keys()]

    def values(self) -> list[str]:
        return [*self._attrs.values()]

    def items(self) -> list[tuple[Any, str]]:
        return [*self._attrs.items()]

    getLength, getValue, getNames = __len__, __getitem__, keys

    def copy(self) -> AttributesImpl:
        return type(self)(self._attrs)

    def getType(self, name: Any) -> str:
        return "CDATA"

    def getQNameByName(self, name: Any) -> str:
        if name not in self._attrs:
            raise KeyError(name)
        return name

    def getQNames(self) -> list[str]:
        return [*map(self.getQNameByName, self._attrs)]

    def getNameByQName(self, name: str) -> Any:
        return {self.getQNameByName(key): key for key in self._attrs}[name]

    def getValueByQName(self, name: str) -> str:
        return self[self.getNameByQName(name)]


class AttributesNSImpl(AttributesImpl):
    """Attributes whose names are (namespace, local name)."""

    def __init__(self, attrs: Any, qnames: Any) -> None:
        self._attrs, self._qnames = attrs, qnames

    def copy(self) -> AttributesNSImpl:
        return type(self)(self._attrs, self._qnames)

    def getQNameByName(self, name: Any) -> str:
        return self._qnames[name]
