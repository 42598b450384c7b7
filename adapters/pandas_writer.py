"""pandas as its manual shows it, and with the settings that lose least."""

import csv
import os
from typing import Any

import pandas


def write(source: str, path: str, config: dict[str, Any]) -> None:
    save(pandas.read_json(source, lines=True), path, config)


def write_safely(records: list[Any], path: str, config: dict[str, Any]) -> None:
    save(pandas.DataFrame(records, dtype=object), path, config, quoting=csv.QUOTE_ALL)


def save(frame: Any, path: str, config: dict[str, Any], **options: Any) -> None:
    has_header = config["append"] and os.path.exists(path) and os.path.getsize(path) > 0
    frame.to_csv(
        path,
        index=False,
        sep=config["delimiter"],
        header=config["write_headers"] and not has_header,
        mode="a" if config["append"] else "w",
        compression=None if config["compression"] == "none" else config["compression"],
        **options,
    )
