"""chdb, which is ClickHouse in process, as its manual shows it, and with the settings that lose least."""

from typing import Any

from chdb.session import Session

session = Session()


def write(source: str, path: str, config: dict[str, Any]) -> None:
    copy(f"file({literal(source)}, 'JSONEachRow')", path, config)


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    copy(
        f"file({literal(source)}, 'JSONEachRow')",
        path,
        config,
        "input_format_try_infer_dates = 0",
        "input_format_try_infer_datetimes = 0",
        "input_format_json_try_infer_named_tuples_from_objects = 0",
        "input_format_skip_unknown_fields = 0",
        "input_format_max_rows_to_read_for_schema_inference = 1000000000",
    )


def copy(table: str, path: str, config: dict[str, Any], *more_settings: str) -> None:
    form = "CSVWithNames" if config["write_headers"] else "CSV"
    settings = [
        f"format_csv_delimiter = {literal(config['delimiter'])}",
        "engine_file_truncate_on_insert = 1",
        *more_settings,
    ]
    target = f"file({literal(path)}, '{form}', 'auto', '{config['compression']}')"
    session.query(f"INSERT INTO FUNCTION {target} SELECT * FROM {table} SETTINGS {', '.join(settings)}")


def literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
