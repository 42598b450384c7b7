"""The same seeded records in each format, written by that format's usual Python library."""

import json
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import fastavro
import openpyxl
import pyarrow.json
import pyarrow.orc
import pyarrow.parquet
from contestants import SINKSPEC
from shapes import Record


def records(source: Path) -> Iterator[Record]:
    with source.open("rb") as lines:
        yield from map(json.loads, lines)


def as_csv(source: Path, target: Path) -> None:
    subprocess.run([SINKSPEC, "convert", source, target], check=True)


def as_array(source: Path, target: Path) -> None:
    target.write_bytes(b"[" + b",\n".join(source.read_bytes().splitlines()) + b"]")


def as_xml(source: Path, target: Path) -> None:
    with target.open("w") as file:
        file.write("<records>\n")
        for record in records(source):
            fields = "".join(f"<{key}>{escape(str(value))}</{key}>" for key, value in record.items())
            file.write(f"<record>{fields}</record>\n")
        file.write("</records>\n")


def as_xlsx(source: Path, target: Path) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.append(list(next(records(source))))
    for record in records(source):
        sheet.append(list(record.values()))
    workbook.save(target)


def as_avro(source: Path, target: Path) -> None:
    kinds = {"int64": "long", "double": "double", "bool": "boolean", "string": "string"}
    table = pyarrow.json.read_json(source)
    fields = [{"name": field.name, "type": ["null", kinds[str(field.type)]]} for field in table.schema]
    with target.open("wb") as file:
        fastavro.writer(file, {"type": "record", "name": "row", "fields": fields}, records(source), codec="deflate")


def as_orc(source: Path, target: Path) -> None:
    pyarrow.orc.write_table(pyarrow.json.read_json(source), target, compression="zstd", stripe_size=4 << 20)


def as_parquet(source: Path, target: Path) -> None:
    pyarrow.parquet.write_table(pyarrow.json.read_json(source), target, row_group_size=50_000)


def as_is(source: Path, target: Path) -> None:
    target.hardlink_to(source)


WRITERS: dict[str, Callable[[Path, Path], None]] = {
    "csv": as_csv,
    "csv.gz": as_csv,
    "jsonl": as_is,
    "json": as_array,
    "txt": as_is,
    "xml": as_xml,
    "xlsx": as_xlsx,
    "avro": as_avro,
    "orc": as_orc,
    "parquet": as_parquet,
}
