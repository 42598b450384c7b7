"""Puts a user's function or class behind sinkspec's protocol. Arguments: SHAPE FOLDER PLACE NAME.

It runs in the user's interpreter, so it keeps to the standard library of Python 3.8.
"""

from __future__ import annotations

import functools
import gc
import importlib
import importlib.util
import inspect
import json
import logging
import os
import sys
import traceback
import warnings
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO


class SetupError(Exception):
    """A mistake in the adapter file, which needs no traceback."""


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol off descriptors 0 and 1, out of the reach of prints, C libraries and child processes."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def collect_warnings() -> list[str]:
    """The list grows with each `warnings.warn`, and each log record of level WARNING or above."""
    collected: list[str] = []
    make_record = logging.getLogRecordFactory()

    def show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        collected.append(f"{category.__name__}: {message}")

    # A handler on the root logger would miss loggers that do not propagate, and turn `basicConfig` off.
    def watch_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        if (record.levelno or 0) >= logging.WARNING:
            try:
                collected.append(record.getMessage())
            except (TypeError, ValueError, KeyError):  # Logging never raises for a bad format, so nor may this.
                collected.append(str(record.msg))
        return record

    warnings.showwarning = show_warning
    logging.setLogRecordFactory(watch_record)
    return collected


def import_file(path: Path) -> ModuleType:
    root = path.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    sys.path.insert(0, str(root))
    if root != path.parent:
        return importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module


def load(folder: str, place: str, name: str) -> Any:
    sys.path.insert(0, folder)
    path = Path(folder, place).resolve()
    if place.endswith(".py") and not path.is_file():
        raise SetupError(f"there is no file {path}")
    module = import_file(path) if place.endswith(".py") else importlib.import_module(place)
    found = functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)  # type: ignore
    if not callable(found):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
        raise SetupError(f"{place} has no function or class `{name}`. It has: {', '.join(own) or 'none'}")
    return found


def parse_integer(digits: str) -> int:
    return int(Decimal(digits))  # `int` alone refuses a text of more than 4,300 digits.


def parse_decimal(digits: str) -> float | Decimal:
    double = float(digits)
    return double if repr(double) == digits or Decimal(repr(double)) == Decimal(digits) else Decimal(digits)


parse = json.JSONDecoder(parse_int=parse_integer, parse_float=parse_decimal).decode


@functools.lru_cache(maxsize=None)  # noqa: UP033
def event_loop() -> Any:
    import asyncio  # It is slow to import, and few sinks need it.

    return asyncio.new_event_loop()


def finish(result: Any) -> Any:
    return event_loop().run_until_complete(result) if inspect.isawaitable(result) else result


def call_with_config(target: Any, arguments: list[Any], config: dict[str, Any]) -> Any:
    try:
        takes_config = "config" in inspect.signature(target).parameters
    except ValueError:  # A function that is written in C may have no signature.
        takes_config = False
    return finish(target(*arguments, config=config) if takes_config else target(*arguments))


class FunctionRun:
    """A run of a function. sinkspec gathers its records in a file."""

    def __init__(self, function: Any, takes_file: bool, source: str, config: dict[str, Any]) -> None:
        self.function, self.takes_file, self.source, self.config = function, takes_file, source, config

    def records(self) -> list[Any]:
        with open(self.source, "rb") as lines:
            return [parse(line.decode()) for line in lines]

    def close(self) -> None:
        records = self.source if self.takes_file else self.records()
        call_with_config(self.function, [records, self.config["path"]], self.config)


class Server:
    def __init__(self, shape: str, folder: str, place: str, name: str) -> None:
        self.shape, self.where = shape, (folder, place, name)
        self.target: Any = None
        self.sink: Any = None

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        op = request["op"]
        if op == "hello":
            self.target = load(*self.where)
            if self.shape != "class" and inspect.isclass(self.target) and hasattr(self.target, "close"):
                raise SetupError(f"`{self.where[2]}` is a class: name it under `class`, not `function`")
        elif op == "open":
            self.open(request["config"])
        elif op == "write":
            finish(self.sink.write(request["records"]))
            return {"written": len(request["records"])}
        elif op == "write_concurrently":
            self.write_concurrently(request["batches"])
            return {"written": sum(map(len, request["batches"]))}
        elif op == "flush":
            finish(self.sink.flush())
        elif op == "close":
            sink, self.sink = self.sink, None
            finish(sink.close())
        elif op == "abort":
            self.abort()
        else:
            raise SetupError(f"unknown op {op}")
        return {}

    def open(self, config: dict[str, Any]) -> None:
        # Python shows a warning once for each place. This makes it forget, as a new process would have.
        with warnings.catch_warnings():
            pass
        source = config.pop("input")
        if self.shape == "class":
            self.sink = call_with_config(self.target, [config["path"]], config)
        else:
            self.sink = FunctionRun(self.target, self.shape == "file", source, config)

    def write_concurrently(self, batches: list[list[Any]]) -> None:
        with ThreadPoolExecutor(len(batches) or 1) as pool:
            results = list(pool.map(self.sink.write, batches))
        tasks = [event_loop().create_task(result) for result in results if inspect.iscoroutine(result)]
        for task in tasks:
            finish(task)

    def abort(self) -> None:
        sink, self.sink = self.sink, None
        if hasattr(sink, "abort"):
            finish(sink.abort())
        del sink
        gc.collect()  # Its files and locks must not last into the next run.


def describe(error: BaseException) -> str:
    if isinstance(error, SetupError):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith((__file__, "<frozen "))]
    return "".join(report.format()).strip()


def main() -> None:
    # No cache is left beside the user's code, and none is cut short by a scenario's full disk.
    sys.dont_write_bytecode = True
    requests, replies = take_pipes()
    warned = collect_warnings()
    server = Server(*sys.argv[1:])
    del sys.argv[1:]
    for line in requests:
        reply: dict[str, Any]
        try:
            reply = {"ok": True, **server.answer(parse(line.decode()))}
        except SystemExit as stop:
            reply = {"ok": False, "error": describe(stop)} if stop.code else {"ok": True}
        except BaseException as error:  # A panic in a Rust extension is no `Exception`.
            reply = {"ok": False, "error": describe(error)}
        reply["warnings"], warned[:] = list(warned), []
        # Half of a surrogate pair in a message would make the reply unreadable.
        replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
