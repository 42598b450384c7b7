"""chdb, which is ClickHouse in process, as its manual shows it, and with the settings that lose least."""

import json
from typing import Any

from chdb.session import Session

session = Session()


def write(source: str, path: str, config: dict[str, Any]) -> None:
    copy(f"file({literal(source)}, 'JSONEachRow')", path, config)


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    every_row = "input_format_max_rows_to_read_for_schema_inference = 1e9"
    found = session.query(f"DESCRIBE file({literal(source)}, 'JSONEachRow') SETTINGS {every_row}", "JSON")
    names = [column["name"] for column in json.loads(str(found))["data"]]
    structure = ", ".join(f"{literal(name, '`')} Nullable(String)" for name in names)
    copy(f"file({literal(source)}, 'JSONEachRow', {literal(structure)})", path, config)


def copy(table: str, path: str, config: dict[str, Any]) -> None:
    form = "CSVWithNames" if config["write_headers"] else "CSV"
    settings = f"format_csv_delimiter = {literal(config['delimiter'])}, engine_file_truncate_on_insert = 1"
    target = f"file({literal(path)}, '{form}', 'auto', '{config['compression']}')"
    session.query(f"INSERT INTO FUNCTION {target} SELECT * FROM {table} SETTINGS {settings}")


def literal(text: str, quote: str = "'") -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote
