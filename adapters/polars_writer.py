"""Polars as its manual shows it, and with the settings that lose least."""

from typing import Any

import polars


def write(source: str, path: str, config: dict[str, Any]) -> None:
    polars.scan_ndjson(source).sink_csv(path, separator=config["delimiter"], include_header=config["write_headers"])


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    polars.scan_ndjson(source, infer_schema_length=None).sink_csv(
        path, separator=config["delimiter"], include_header=config["write_headers"], quote_style="always"
    )
