"""A small sink behind sinkspec's process protocol. Replace `Sink` with calls to your own."""

import json
import os
import sys
from pathlib import Path
from typing import Any


class Number(str):
    """A JSON number, with its digits as they were sent."""


def as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(key)}:{as_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    return value if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)


def as_row(values: list[Any], starts_file: bool) -> str:
    cells = ["" if value is None else value if isinstance(value, str) else as_json(value) for value in values]
    for index, cell in enumerate(cells):
        looks_like_bom = starts_file and index == 0 and cell.startswith("\ufeff")
        if looks_like_bom or cells == [""] or any(special in cell for special in ',"\r\n'):
            cells[index] = '"' + cell.replace('"', '""') + '"'
    return ",".join(cells) + "\n"


class Sink:
    def __init__(self, config: dict[str, Any]) -> None:
        self.path = Path(config["path"])
        self.writes_header = config["write_headers"]
        self.columns: dict[str, None] = {}
        self.pending: list[str] = []
        self.has_file = False
        self.failure: OSError | None = None

    def write(self, records: list[Any]) -> int:
        if not all(isinstance(record, dict) for record in records):
            raise ValueError("every record must be an object")
        keys = dict.fromkeys(key for record in records for key in record)
        if records and not (keys or self.columns):
            raise ValueError("the records have no fields")
        if self.columns and (late := [key for key in keys if key not in self.columns]):
            raise ValueError(f"these fields are not columns: {', '.join(late)}")
        if keys and not self.columns:
            self.columns = keys
            if self.writes_header:
                self.add_row(list(keys))
        for record in records:
            self.add_row([record.get(name) for name in self.columns])
        return len(records)

    def add_row(self, values: list[Any]) -> None:
        self.pending.append(as_row(values, starts_file=not (self.has_file or self.pending)))

    def flush(self, is_last: bool = False) -> None:
        if self.failure:
            raise self.failure
        if not self.pending and not is_last:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab" if self.has_file else "wb") as file:
                file.write("".join(self.pending).encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self.failure = error
            raise
        self.pending, self.has_file = [], True


def main() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line, parse_int=Number, parse_float=Number)
        reply: dict[str, Any] = {"ok": True}
        try:
            match request["op"]:
                case "hello":
                    reply.update(name="my-sink", version="0.1.0")
                case "open":
                    sink = Sink(request["config"])
                case "write":
                    reply["written"] = sink.write(request["records"])
                case "flush":
                    sink.flush()
                case "close":
                    sink.flush(is_last=True)
                case "abort":
                    del sink
                case other:
                    raise ValueError(f"unknown op {other}")
        except (OSError, ValueError) as error:
            reply = {"ok": False, "error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
