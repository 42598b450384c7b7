"""Turns JSON Lines into CSV. It stands in for your tool: point adapter.yaml at that instead."""

import argparse
import json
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


def as_cell(value: Any, is_alone: bool) -> str:
    if not isinstance(value, str):
        value = "" if value is None else as_json(value)
    needs_quotes = any(special in value for special in ',"\r\n') or (is_alone and not value)
    return '"' + value.replace('"', '""') + '"' if needs_quotes else str(value)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--no-header", action="store_true")
    options = parser.parse_args()

    lines = options.input.read_bytes().splitlines()
    records = [json.loads(line, parse_int=Number, parse_float=Number) for line in lines]
    if not all(isinstance(record, dict) for record in records):
        sys.exit("every record must be an object")
    columns = list(dict.fromkeys(key for record in records for key in record))
    if records and not columns:
        sys.exit("the records have no fields")
    rows = [columns] if columns and not options.no_header else []
    rows += [[record.get(name) for name in columns] for record in records]
    cells = [[as_cell(value, len(row) == 1) for value in row] for row in rows]
    if cells and cells[0][0].startswith("\ufeff"):
        cells[0][0] = f'"{cells[0][0]}"'  # or readers would drop it as a byte order mark
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_bytes("".join(",".join(row) + "\n" for row in cells).encode())


if __name__ == "__main__":
    main()
