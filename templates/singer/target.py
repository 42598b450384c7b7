"""A Singer target that writes one CSV file. It stands in for yours: point adapter.yaml at that instead."""

import argparse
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


def as_row(values: list[Any], starts_file: bool = False) -> str:
    def as_cell(index: int, value: Any) -> str:
        if not isinstance(value, str):
            value = "" if value is None else as_json(value)
        is_misread = (len(values) == 1 and not value) or (starts_file and index == 0 and value.startswith("\ufeff"))
        return '"' + value.replace('"', '""') + '"' if is_misread or set(value) & set(',"\r\n') else str(value)

    return ",".join(as_cell(index, value) for index, value in enumerate(values)) + "\n"


def store(path: Path, records: list[dict[str, Any]]) -> None:
    columns = list(dict.fromkeys(key for record in records for key in record))
    if not columns:
        sys.exit("the records have no fields")
    rows = [as_row(columns, starts_file=True), *(as_row([record.get(name) for name in columns]) for record in records)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write("".join(rows).encode())
        file.flush()
        os.fsync(file.fileno())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--config", type=Path, required=True)
    path = Path(json.loads(parser.parse_args().config.read_bytes())["path"])
    records = []
    for line in sys.stdin.buffer:
        message = json.loads(line, parse_int=Number, parse_float=Number)
        if message["type"] == "RECORD":
            records.append(message["record"])
        elif message["type"] == "STATE":
            # An echoed STATE promises that every record before it is stored.
            store(path, records)
            print(as_json(message["value"]), flush=True)
    store(path, records)


if __name__ == "__main__":
    main()
