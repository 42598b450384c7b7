"""JSON Lines to CSV as each library's manual shows it, with default options.

Usage: dataframes.py LIBRARY INPUT CONFIG.
"""

import importlib
import json
import os
import sys
from typing import Any


def codec(config: dict[str, Any]) -> str:
    by_suffix = {".gz": "gzip", ".zst": "zstd"}.get(os.path.splitext(config["path"])[1], "none")
    return by_suffix if config["compression"] == "auto" else str(config["compression"])


def with_duckdb(duckdb: Any, source: str, config: dict[str, Any]) -> None:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.read_json(source, format="newline_delimited").write_csv(
        config["path"], sep=chr(config["delimiter"]), header=config["write_headers"], compression=codec(config)
    )


def with_polars(polars: Any, source: str, config: dict[str, Any]) -> None:
    polars.scan_ndjson(source).sink_csv(
        config["path"],
        separator=chr(config["delimiter"]),
        include_header=config["write_headers"],
        compression=codec(config).replace("none", "uncompressed"),
    )


def with_pandas(pandas: Any, source: str, config: dict[str, Any]) -> None:
    path = config["path"]
    has_header = config["append"] and os.path.exists(path) and os.path.getsize(path) > 0
    pandas.read_json(source, lines=True).to_csv(
        path,
        index=False,
        sep=chr(config["delimiter"]),
        header=config["write_headers"] and not has_header,
        mode="a" if config["append"] else "w",
        compression=None if codec(config) == "none" else codec(config),
    )


def main() -> None:
    name, source, config = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
    if config["delimiter"] > 127:
        sys.exit("these libraries take the delimiter as text, which cannot spell this byte")
    library = importlib.import_module(name)
    {"duckdb": with_duckdb, "polars": with_polars, "pandas": with_pandas}[name](library, source, config)


if __name__ == "__main__":
    main()
