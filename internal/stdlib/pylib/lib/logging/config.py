"""Setting up logging from a dictionary or an INI file."""

import _lazy

from ._formatting import Formatter
from ._handlers import Filter, getHandlerByName
from ._loggers import getLogger, root
from ._records import NOTSET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__getattr__, __dir__ = _lazy.parts(globals(), {"logging._ini": "fileConfig"})


def _imported(path: Any) -> Any:
    if not isinstance(path, str):
        return path
    module, *attributes = path.split(".")
    found = __import__(module)
    for attribute in attributes:
        module += f".{attribute}"
        if not hasattr(found, attribute):
            __import__(module)
        found = getattr(found, attribute)
    return found


class _Setup:
    """Builds each formatter, filter and handler once, when it is first referred to."""

    def __init__(self, config: dict[str, Any]) -> None:
        self._config = config
        self._built: dict[tuple[str, str], Any] = {}

    def _expanded(self, value: Any) -> Any:
        if isinstance(value, str) and value.startswith("ext://"):
            return _imported(value[6:])
        if isinstance(value, str) and value.startswith("cfg://"):
            section, *keys = value[6:].replace("[", ".").replace("]", "").split(".")
            if section == "handlers" and len(keys) == 1:
                return self.part("handler", keys[0])
            value = self._config[section]
            for key in keys:
                value = value[int(key) if isinstance(value, (list, tuple)) else key]
            return self._expanded(value)
        return value

    def part(self, kind: str, name: str) -> Any:
        if (kind, name) not in self._built:
            try:
                spec = {key: self._expanded(value) for key, value in self._config[f"{kind}s"][name].items()}
                attributes = spec.pop(".", {})
                made = self._built[kind, name] = getattr(self, f"_{kind}")(name, spec)
                vars(made).update(attributes)
            except Exception as error:
                raise ValueError(f"Unable to configure {kind} {name!r}") from error
        return self._built[kind, name]

    def _formatter(self, name: str, spec: dict[str, Any]) -> Any:
        factory = _imported(spec.pop("()", None) or spec.pop("class", Formatter))
        if "format" in spec and isinstance(factory, type) and issubclass(factory, Formatter):
            return factory(spec.pop("format"), **spec)
        return factory(**spec)

    def _filter(self, name: str, spec: dict[str, Any]) -> Any:
        return _imported(spec.pop("()", Filter))(**spec)

    def _handler(self, name: str, spec: dict[str, Any]) -> Any:
        factory: Callable[..., Any] = _imported(spec.pop("()", None) or spec.pop("class"))
        common: dict[str, Any] = {key: spec.pop(key) for key in ("formatter", "level", "filters") if key in spec}
        if isinstance(spec.get("target"), str):
            spec["target"] = self.part("handler", spec["target"])
        queued = isinstance(factory, type) and hasattr(factory, "enqueue")
        handler = self._queue_handler(factory, spec) if queued else factory(**spec)
        handler.name = name
        if common.get("formatter"):
            handler.setFormatter(self.part("formatter", common["formatter"]))
        self._tune(handler, common, False)
        return handler

    def _queue_handler(self, factory: Callable[..., Any], spec: dict[str, Any]) -> Any:
        queue = spec.pop("queue", "queue.Queue")
        if isinstance(queue, dict):
            queue = _imported(queue["()"])(**{key: value for key, value in queue.items() if key != "()"})
        elif isinstance(queue, str):
            queue = _imported(queue)()
        listener = _imported(spec.pop("listener", "logging.handlers.QueueListener"))
        targets = [self.part("handler", name) for name in spec.pop("handlers", ())]
        listening = listener(queue, *targets, respect_handler_level=spec.pop("respect_handler_level", False))
        handler = factory(queue, **spec)
        handler.listener = listening
        return handler

    def _tune(self, subject: Any, spec: dict[str, Any], incremental: bool) -> None:
        if spec.get("level") is not None:
            subject.setLevel(self._expanded(spec["level"]))
        for test in () if incremental else spec.get("filters") or ():
            subject.addFilter(self.part("filter", test) if isinstance(test, str) else test)

    def logger(self, name: str, spec: dict[str, Any], incremental: bool) -> None:
        logger = getLogger(name)
        try:
            self._tune(logger, spec, incremental)
            if not incremental:
                logger.handlers = [self.part("handler", handler) for handler in spec.get("handlers") or ()]
        except Exception as error:
            raise ValueError(f"Unable to configure {f'logger {name!r}' if name else 'root logger'}") from error
        logger.disabled = False
        logger.propagate = spec.get("propagate", logger.propagate)


def dictConfig(config: dict[str, Any]) -> None:
    if "version" not in config:
        raise ValueError("dictionary doesn't specify a version")
    if config["version"] != 1:
        raise ValueError(f"Unsupported version: {config['version']}")
    setup, incremental = _Setup(config), config.get("incremental", False)
    loggers = config.get("loggers", {})
    for name, spec in config.get("handlers", {}).items():
        handler = getHandlerByName(name) if incremental else setup.part("handler", name)
        if handler is None:
            raise ValueError(f"No handler found with name {name!r}")
        if incremental and spec.get("level"):
            handler.setLevel(spec["level"])
    for name, logger in () if incremental else root.manager.loggerDict.items():
        if any(name.startswith(f"{parent}.") for parent in loggers) and name not in loggers:
            logger.level, logger.handlers, logger.propagate = NOTSET, [], True
        else:
            logger.disabled = config.get("disable_existing_loggers", True)
    for name, spec in loggers.items():
        setup.logger(name, spec, incremental)
    if config.get("root"):
        setup.logger("", config["root"], incremental)
