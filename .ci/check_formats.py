"""Writes every logical type with other programs, and checks that `sinkspec convert` gives the same values back.

Each value stands in a column of its own, and also inside a list, a struct and a map, above a row of nulls. What
each must come back as is written here from the rule FORMAT-6.
"""

import datetime as dt
import json
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import fastavro
import openpyxl
import polars as pl
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet


class Case(NamedTuple):
    kind: Any
    value: Any
    # As JSON, with a Decimal for each number that has a fraction. `REFUSED` if the column must be named in an error.
    wanted: Any


class Written(NamedTuple):
    what: str
    wanted: Any


REFUSED = object()
ID = "123e4567-e89b-42d3-a456-426614174000"
TEXT = ' a,"é"\n😀 '
DAY = dt.date(2024, 2, 29)
NOON = dt.datetime(2024, 2, 29, 12, 0, 1, 250000)
NOON_TEXT = "2024-02-29T12:00:01.250"
NOON_IN_INDIA = NOON.replace(tzinfo=dt.timezone(dt.timedelta(hours=5, minutes=30)))
INDIA_TEXT = "2024-02-29T06:30:01.250Z"
LAST = dt.datetime(9999, 12, 31, 23, 59, 59, 999999)
LAST_TEXT = "9999-12-31T23:59:59.999999"
DIGITS = "-1234567890123456789012345678.0123456780"

TIMESTAMPS = [
    Case(pa.timestamp("ms"), NOON, NOON_TEXT),
    Case(pa.timestamp("us"), LAST, LAST_TEXT),
    Case(pa.timestamp("us"), dt.datetime(1, 1, 1), "0001-01-01T00:00:00"),
    Case(pa.timestamp("us"), dt.datetime(1500, 6, 1, 0, 0, 0, 500000), "1500-06-01T00:00:00.500"),
    Case(pa.timestamp("us"), dt.datetime(1931, 5, 6, 7, 8, 9, 123456), "1931-05-06T07:08:09.123456"),
    Case(pa.timestamp("ns"), 1_700_000_000_123_456_789, "2023-11-14T22:13:20.123456789"),
    Case(pa.timestamp("ns"), -1, "1969-12-31T23:59:59.999999999"),
    Case(pa.timestamp("ns"), -86_400_000_000_100, "1969-12-30T23:59:59.999999900"),
    Case(pa.timestamp("ns"), -86_400_000_000_001, "1969-12-30T23:59:59.999999999"),
    Case(pa.timestamp("ms"), -1_000, "1969-12-31T23:59:59"),
    Case(pa.timestamp("ms"), -1_500, "1969-12-31T23:59:58.500"),
    Case(pa.timestamp("us", "Asia/Kolkata"), NOON_IN_INDIA, INDIA_TEXT),
    Case(pa.timestamp("ms", "UTC"), -250, "1969-12-31T23:59:59.750Z"),
]
# What ORC and Parquet both have.
ARROW = [
    Case(pa.bool_(), True, True),
    *(Case(getattr(pa, f"int{bits}")(), -(2 ** (bits - 1)), -(2 ** (bits - 1))) for bits in (8, 16, 32, 64)),
    Case(pa.float32(), 0.1, Decimal("0.1")),
    Case(pa.float64(), 0.1 + 0.2, Decimal("0.30000000000000004")),
    Case(pa.float64(), float("nan"), "NaN"),
    Case(pa.float32(), float("-inf"), "-Infinity"),
    Case(pa.string(), TEXT, TEXT),
    Case(pa.large_string(), "", ""),
    Case(pa.binary(), b"\0\xff", "AP8="),
    Case(pa.binary(3), b"abc", "YWJj"),
    Case(pa.decimal128(5, 2), Decimal("-0.50"), "-0.50"),
    Case(pa.decimal128(38, 10), Decimal(DIGITS), DIGITS),
    Case(pa.date32(), dt.date(1, 1, 1), "0001-01-01"),
    Case(pa.map_(pa.int32(), pa.string()), [(7, "x")], {"7": "x"}),
    *TIMESTAMPS,
]
PARQUET = [
    *ARROW,
    *(Case(getattr(pa, f"uint{bits}")(), 2**bits - 1, 2**bits - 1) for bits in (8, 16, 32, 64)),
    Case(pa.null(), None, None),
    Case(pa.bool8(), 1, True),
    Case(pa.float16(), 1.5, Decimal("1.5")),
    Case(pa.string_view(), TEXT, TEXT),
    Case(pa.dictionary(pa.int8(), pa.string()), "x", "x"),
    Case(pa.json_(), '{"a": 1.50}', '{"a": 1.50}'),
    Case(pa.uuid(), uuid.UUID(ID).bytes, ID),
    Case(pa.decimal32(4, 2), Decimal("12.50"), "12.50"),
    Case(pa.decimal64(12, 0), Decimal(-7), "-7"),
    Case(pa.decimal256(60, 10), Decimal(DIGITS), DIGITS),
    Case(pa.date64(), DAY, "2024-02-29"),
    Case(pa.time32("s"), dt.time(8, 30), "08:30:00"),
    Case(pa.time32("ms"), 1, "00:00:00.001"),
    Case(pa.time64("ns"), 86_399_999_999_999, "23:59:59.999999999"),
    Case(pa.timestamp("s"), 1, "1970-01-01T00:00:01"),
    Case(pa.duration("s"), 90_000, "PT90000S"),
    Case(pa.duration("ns"), -1_500_000_000, "-PT1.5S"),
    Case(pa.large_list(pa.int8()), [1, None], [1, None]),
]
DUCKDB = [
    Case("BOOLEAN", "false", False),
    Case("TINYINT", "-128", -128),
    Case("UBIGINT", str(2**64 - 1), 2**64 - 1),
    Case("FLOAT", "0.1", Decimal("0.1")),
    Case("DOUBLE", "inf", "Infinity"),
    Case("DECIMAL(4, 2)", "12.5", "12.50"),
    Case("DECIMAL(18, 3)", "-0.001", "-0.001"),
    Case("DECIMAL(38, 10)", DIGITS, DIGITS),
    Case("VARCHAR", TEXT, TEXT),
    Case("BLOB", r"\x00\xff", "AP8="),
    Case("UUID", ID, ID),
    Case("JSON", "[1.50]", "[1.50]"),
    Case("ENUM('low', 'high')", "high", "high"),
    Case("INTEGER[2]", "[1, 2]", [1, 2]),
    Case("DATE", "9999-12-31", "9999-12-31"),
    Case("TIME", "24:00:00", "24:00:00"),
    Case("TIME", "08:30:00.000001", "08:30:00.000001"),
    Case("TIMESTAMP", LAST_TEXT, LAST_TEXT),
    Case("TIMESTAMP_S", "1950-01-02 03:04:05", "1950-01-02T03:04:05"),
    Case("TIMESTAMP_NS", "2024-02-29 00:00:00.000000001", "2024-02-29T00:00:00.000000001"),
    Case("TIMESTAMPTZ", NOON_IN_INDIA.isoformat(), INDIA_TEXT),
    Case("INTERVAL", "2 years 1 month 3 days 4.5 seconds", "P25M3DT4.5S"),
    Case("INTERVAL", "0 seconds", "P0D"),
    Case("TIMESTAMP", "infinity", REFUSED),
    Case("DATE", "-infinity", REFUSED),
    Case("VARIANT", "x", REFUSED),
]
# What Polars writes both as Avro and as Parquet.
POLARS = [
    Case(pl.Boolean, True, True),
    Case(pl.Int32, -(2**31), -(2**31)),
    Case(pl.Int64, 2**63 - 1, 2**63 - 1),
    Case(pl.Float32, 0.1, Decimal("0.1")),
    Case(pl.Float64, 1e-300, Decimal("1e-300")),
    Case(pl.String, TEXT, TEXT),
    Case(pl.Binary, b"\0\xff", "AP8="),
    Case(pl.Decimal(9, 2), Decimal("-12.50"), "-12.50"),
    Case(pl.Date, DAY, "2024-02-29"),
    Case(pl.Datetime("ms"), NOON, NOON_TEXT),
    Case(pl.Datetime("us"), LAST, LAST_TEXT),
]
POLARS_PARQUET = [
    *POLARS,
    Case(pl.UInt64, 2**64 - 1, 2**64 - 1),
    Case(pl.Int128, -(2**100), REFUSED),
    Case(pl.UInt128, 2**127, REFUSED),
    Case(pl.Float16, 1.5, Decimal("1.5")),
    Case(pl.Categorical, "x", "x"),
    Case(pl.Enum(["low", "high"]), "high", "high"),
    Case(pl.Array(pl.Int8, 2), [1, 2], [1, 2]),
    Case(pl.Time, dt.time(8, 30, 0, 1), "08:30:00.000001"),
    Case(pl.Duration("us"), dt.timedelta(days=1, microseconds=10), "PT86400.00001S"),
    Case(pl.Datetime("ns", "Asia/Kolkata"), NOON_IN_INDIA, INDIA_TEXT),
]


def logical(stored_as: str, kind: str, **more: Any) -> dict[str, Any]:
    return {"type": stored_as, "logicalType": kind, **more}


AVRO = [
    Case("boolean", True, True),
    Case("int", -(2**31), -(2**31)),
    Case("long", 2**63 - 1, 2**63 - 1),
    Case("float", 0.1, Decimal("0.1")),
    Case("double", float("nan"), "NaN"),
    Case("string", TEXT, TEXT),
    Case("bytes", b"\0\xff", "AP8="),
    Case({"type": "fixed", "name": "Named", "size": 3}, b"abc", "YWJj"),
    Case({"type": "enum", "name": "Named", "symbols": ["LOW", "HIGH"]}, "HIGH", "HIGH"),
    Case(logical("bytes", "decimal", precision=38, scale=10), Decimal(DIGITS), DIGITS),
    Case(logical("bytes", "decimal", precision=4, scale=2), Decimal("0.00"), "0.00"),
    Case(logical("fixed", "decimal", name="Named", size=8, precision=9, scale=2), Decimal("-0.05"), "-0.05"),
    Case(logical("string", "uuid"), uuid.UUID(ID), ID),
    Case(logical("fixed", "uuid", name="Named", size=16), uuid.UUID(ID).bytes, ID),
    Case(logical("int", "date"), dt.date(1, 1, 1), "0001-01-01"),
    Case(logical("int", "time-millis"), dt.time(8, 30, 0, 1000), "08:30:00.001"),
    Case(logical("long", "time-micros"), dt.time(23, 59, 59, 999999), "23:59:59.999999"),
    Case(logical("long", "timestamp-millis"), NOON_IN_INDIA, INDIA_TEXT),
    Case(logical("long", "timestamp-micros"), -1, "1969-12-31T23:59:59.999999Z"),
    Case(logical("long", "timestamp-nanos"), 1, "1970-01-01T00:00:00.000000001Z"),
    Case(logical("long", "local-timestamp-millis"), NOON, NOON_TEXT),
    Case(logical("long", "local-timestamp-micros"), LAST, LAST_TEXT),
    Case(logical("long", "local-timestamp-nanos"), -1, "1969-12-31T23:59:59.999999999"),
    Case(
        logical("fixed", "duration", name="Named", size=12),
        bytes([14, 0, 0, 0, 3, 0, 0, 0, 5, 0, 0, 0]),
        {"months": 14, "days": 3, "millis": 5},
    ),
    Case(logical("long", "unheard-of"), 7, 7),
    Case(logical("int", "time-millis"), 90_000_000, REFUSED),
]
EXCEL = [
    Case("General", True, True),
    Case("General", 2**53 - 1, 2**53 - 1),
    Case("0.00", -12.5, Decimal("-12.5")),
    Case("0%", 0.07, Decimal("0.07")),
    Case("General", 1e-300, Decimal("1e-300")),
    Case("@", "007", "007"),
    Case("General", TEXT, TEXT),
    Case("General", "#N/A", "#N/A"),
    Case("yyyy-mm-dd", DAY, "2024-02-29"),
    Case("yyyy-mm-dd", dt.date(1900, 2, 28), "1900-02-28"),
    Case("yyyy-mm-dd", dt.date(1850, 7, 4), "1850-07-04"),
    Case("d/m/yy h:mm", NOON, NOON_TEXT),
    Case("h:mm:ss", dt.time(8, 30, 1), "08:30:01"),
    Case("[h]:mm:ss", dt.timedelta(hours=36, seconds=1), "PT129601S"),
]


def rows(value: Any, in_map: Any) -> list[dict[str, Any]]:
    first = {"top": value, "list": [value, None], "struct": {"a b": value}, "map": in_map}
    first = {name: cell for name, cell in first.items() if name != "map" or in_map is not None}
    return [first, dict.fromkeys(first)]


def due(case: Case, has_map: bool = True) -> Written:
    wanted = REFUSED if case.wanted is REFUSED else rows(case.wanted, {"k": case.wanted} if has_map else None)
    return Written(f"{case.kind} {case.value!r}", wanted)


def arrow_table(case: Case) -> pa.Table:
    # Built from arrays, since pyarrow makes no nested extension type from Python's values.
    both = pa.array([case.value, None], case.kind)
    second_is_null = pa.array([False, True])
    return pa.table(
        {
            "top": both,
            "list": pa.ListArray.from_arrays([0, 2, 2], both, mask=second_is_null),
            "struct": pa.StructArray.from_arrays([both], ["a b"], mask=second_is_null),
            "map": pa.MapArray.from_arrays([0, 1, 1], ["k"], both[:1], mask=second_is_null),
        }
    )


def with_pyarrow_parquet(path: Path) -> Iterator[Written]:
    for case in PARQUET:
        pyarrow.parquet.write_table(arrow_table(case), path)
        yield due(case)
    for case in TIMESTAMPS:
        for stores_schema in {True, case.kind.tz is not None}:
            table = arrow_table(case)
            pyarrow.parquet.write_table(table, path, use_deprecated_int96_timestamps=True, store_schema=stores_schema)
            yield due(case._replace(kind=f"INT96 from {case.kind}"))


def with_pyarrow_orc(path: Path) -> Iterator[Written]:
    for case in ARROW:
        pyarrow.orc.write_table(arrow_table(case), path, compression="zlib")
        yield due(case)
    variants = [
        pa.array([7, None, None]),
        pa.array([None, "x", None]),
        pa.array([None, None, -250], pa.timestamp("ms")),
    ]
    union = pa.UnionArray.from_sparse(pa.array([0, 1, 2], pa.int8()), variants)
    pyarrow.orc.write_table(pa.table({"top": union}), path)
    yield Written("a union", [{"top": 7}, {"top": "x"}, {"top": "1969-12-31T23:59:59.750"}])


def with_duckdb(path: Path) -> Iterator[Written]:
    for case in DUCKDB:
        columns = "v AS top"
        if case.wanted is not REFUSED:
            columns += """, [v, NULL] AS list, {'a b': v} AS struct, MAP {'k': v} AS map"""
        first = f"SELECT {columns} FROM (SELECT CAST('{case.value}' AS {case.kind}) AS v)"
        duckdb.sql(f"COPY ({first} UNION ALL BY NAME SELECT NULL AS top) TO '{path}'")
        yield due(case)


def polars_frame(case: Case) -> pl.DataFrame:
    schema = {"top": case.kind, "list": pl.List(case.kind), "struct": pl.Struct({"a b": case.kind})}
    top = pl.DataFrame({"top": pl.Series([case.value, None], dtype=case.kind)})
    is_first = pl.int_range(2) == 0
    nested = {"list": pl.col("top").implode(), "struct": pl.struct(pl.col("top").alias("a b"))}
    frame = top.with_columns(**{name: pl.when(is_first).then(column) for name, column in nested.items()})
    return frame.cast(schema)  # type: ignore[arg-type]


def with_polars_parquet(path: Path) -> Iterator[Written]:
    for case in POLARS_PARQUET:
        polars_frame(case).write_parquet(path)
        yield due(case, has_map=False)


def with_polars_avro(path: Path) -> Iterator[Written]:
    for index, case in enumerate(POLARS):
        polars_frame(case).write_avro(path, compression=("uncompressed", "deflate", "snappy")[index % 3])
        yield due(case, has_map=False)


def with_fastavro(path: Path) -> Iterator[Written]:
    for index, case in enumerate(AVRO):
        again = ["null", "Named" if "name" in case.kind else case.kind]
        kinds = {
            "top": case.kind,
            "list": {"type": "array", "items": again},
            "struct": {"type": "record", "name": "Inner", "fields": [{"name": "a b", "type": again}]},
            "map": {"type": "map", "values": again},
        }
        fields = [{"name": name, "type": ["null", kind]} for name, kind in kinds.items()]
        with path.open("wb") as file:
            schema = {"type": "record", "name": "Row", "namespace": "test", "fields": fields}
            codec = ("null", "deflate", "bzip2", "xz")[index % 4]
            fastavro.writer(file, schema, rows(case.value, {"k": case.value}), codec=codec)
        yield due(case)


def with_openpyxl(path: Path) -> Iterator[Written]:
    for case in EXCEL:
        for epoch in dt.datetime(1899, 12, 30), dt.datetime(1904, 1, 1):
            book = openpyxl.Workbook()
            book.epoch = epoch
            sheet = book.worksheets[0]
            for row in ["id", "top"], [1, case.value], [2, None]:
                sheet.append(row)
            sheet["B2"].number_format = case.kind
            book.save(path)
            yield Written(f"{case.value!r} from {epoch.year}", [{"id": 1, "top": case.wanted}, {"id": 2, "top": None}])


WRITERS: dict[str, Callable[[Path], Iterator[Written]]] = {
    "pyarrow.parquet": with_pyarrow_parquet,
    "pyarrow.orc": with_pyarrow_orc,
    "duckdb.parquet": with_duckdb,
    "polars.parquet": with_polars_parquet,
    "polars.avro": with_polars_avro,
    "fastavro.avro": with_fastavro,
    "openpyxl.xlsx": with_openpyxl,
}


def without_rows(path: Path) -> None:
    """Writes a table with the columns a and b."""
    table = pa.table({"a": pa.array([], pa.int64()), "b": pa.array([], pa.string())})
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.worksheets[0].append(table.column_names)
        book.save(path)
    elif path.suffix == ".avro":
        pl.DataFrame(table).write_avro(path)
    else:
        (pyarrow.orc if path.suffix == ".orc" else pyarrow.parquet).write_table(table, path)


def fault(path: Path, wanted: Any) -> str | None:
    run = subprocess.run(["sinkspec", "convert", path, "-"], capture_output=True, text=True, check=False)
    if wanted is REFUSED:
        is_right = run.returncode == 1 and 'the column "top' in run.stderr
    else:
        found = [json.loads(line, parse_float=Decimal) for line in run.stdout.split("\n") if line]
        # By their spelling, since 1 == True.
        is_right = run.returncode == 0 and repr(found) == repr(wanted)
    return None if is_right else run.stdout + run.stderr


def main() -> None:
    count = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, write_each in WRITERS.items():
            path = Path(folder, name)
            for written in write_each(path):
                count += 1
                if (output := fault(path, written.wanted)) is not None:
                    wrong += 1
                    print(f"{name}: {written.what} came back as\n{output}")
        for suffix in "avro", "orc", "parquet", "xlsx":
            without_rows(path := Path(folder, f"no-rows.{suffix}"))
            count += 1
            if (header := subprocess.check_output(["sinkspec", "convert", path, "-", "--to", "csv"])) != b"a,b\n":
                wrong += 1
                print(f"{path.name} came back as {header!r}")
    print(f"{count - wrong} of {count} files came back right")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
