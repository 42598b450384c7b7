"""sinkspec calls `write` for each scenario. Replace its body with a call to your own writer."""

import json
from pathlib import Path
from typing import Any


def write(records: list[dict[str, Any]], path: str) -> None:
    text = to_csv(records)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode())


# The rest stands in for your writer.


def to_csv(records: list[dict[str, Any]]) -> str:
    columns = list(dict.fromkeys(key for record in records for key in record.keys()))
    if records and not columns:
        raise ValueError("the records have no fields")
    rows: list[list[Any]] = [columns] if records else []
    rows += [[record.get(name) for name in columns] for record in records]
    lines = [",".join(to_cell(value, y == x == 0) for x, value in enumerate(row)) for y, row in enumerate(rows)]
    return "".join((line or '""') + "\n" for line in lines)  # Readers skip a blank line.


def to_cell(value: Any, starts_file: bool) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    looks_like_bom = starts_file and value.startswith("\ufeff")
    needs_quotes = looks_like_bom or any(special in value for special in ',"\r\n')
    return '"' + value.replace('"', '""') + '"' if needs_quotes else str(value)
