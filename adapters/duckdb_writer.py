"""DuckDB as its manual shows it, and with the settings that lose least."""

from typing import Any

import duckdb

connection = duckdb.connect(config={"autoinstall_known_extensions": False})


def write(source: str, path: str, config: dict[str, Any]) -> None:
    save(connection.read_json(source, format="newline_delimited"), path, config)


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    options: dict[str, Any] = {"format": "newline_delimited", "records": "true"}
    names = connection.read_json(source, sample_size=-1, map_inference_threshold=-1, **options).columns
    save(connection.read_json(source, columns=dict.fromkeys(names, "VARCHAR"), **options), path, config, quoting="all")


def save(rows: Any, path: str, config: dict[str, Any], **options: Any) -> None:
    rows.write_csv(
        path, sep=config["delimiter"], header=config["write_headers"], compression=config["compression"], **options
    )
