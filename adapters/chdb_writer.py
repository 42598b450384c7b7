"""chdb, which is ClickHouse in process, as its manual shows it, and with the settings that lose least."""

import json
from typing import Any

import chdb.session

session: Any = chdb.session.Session()  # type: ignore[no-untyped-call]


def write(source: str, path: str, config: dict[str, Any]) -> None:
    copy(f"file({literal(source)}, 'JSONEachRow')", path, config)


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    keys = f"SELECT DISTINCT arrayJoin(JSONExtractKeys(json)) AS name FROM file({literal(source)}, 'JSONAsString')"
    names = [row["name"] for row in json.loads(str(session.query(keys, "JSON")))["data"]]
    structure = ", ".join(f"{literal(name, '`')} Nullable(String)" for name in names)
    copy(f"file({literal(source)}, 'JSONEachRow', {literal(structure)})", path, config)


def copy(table: str, path: str, config: dict[str, Any]) -> None:
    form = "CSVWithNames" if config["write_headers"] else "CSV"
    settings = f"format_csv_delimiter = {literal(config['delimiter'])}, engine_file_truncate_on_insert = 1"
    target = f"file({literal(path)}, '{form}', 'auto', '{config['compression']}')"
    session.query(f"INSERT INTO FUNCTION {target} SELECT * FROM {table} SETTINGS {settings}")


def literal(text: str, quote: str = "'") -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote
