"""pyarrow as its manual shows it, and from records, where it guesses no timestamps."""

from typing import Any

import pyarrow
import pyarrow.csv
import pyarrow.json


def write(source: str, path: str, config: dict[str, Any]) -> None:
    save(pyarrow.json.read_json(source), path, config)


def write_safely(records: list[Any], path: str, config: dict[str, Any]) -> None:
    # `Table.from_pylist` would take its columns from the first record alone.
    save(pyarrow.Table.from_struct_array(pyarrow.array(records)), path, config)


def save(table: Any, path: str, config: dict[str, Any]) -> None:
    options = pyarrow.csv.WriteOptions(delimiter=config["delimiter"], include_header=config["write_headers"])
    pyarrow.csv.write_csv(table, path, options)
