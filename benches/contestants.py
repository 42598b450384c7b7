"""Each contestant writes `source` to `output`, syncs it, and returns the seconds that this took."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars

ROOT = Path(__file__).resolve().parent.parent
SINKSPEC = ROOT / "target/release/sinkspec"
SINKS = ROOT / "adapters/faucet"


@dataclass(frozen=True)
class Job:
    source: Path
    output: Path
    batch_size: int = 1000
    flushes_each: bool = False
    appends: bool = False
    # The peers look at only the first records for columns, unless they are told otherwise.
    has_late_field: bool = False


Contestant = Callable[[Job], float]


def build() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    for package in ["serve-reference", "serve-faucet-csv", "serve-faucet-file", "floor"]:
        subprocess.run(
            ["cargo", "build", "--quiet", "--release", "--ignore-rust-version", "-p", package], cwd=SINKS, check=True
        )


def synced(job: Job, started: float) -> float:
    with job.output.open("rb") as file:
        os.fsync(file.fileno())
    return time.perf_counter() - started


def convert(job: Job) -> float:
    """Unlike the peers, this pays for starting its process."""
    started = time.perf_counter()
    subprocess.run([SINKSPEC, "convert", job.source, job.output, *(["--append"] if job.appends else [])], check=True)
    return synced(job, started)


def with_polars(job: Job) -> float:
    started = time.perf_counter()
    frame = polars.scan_ndjson(job.source, infer_schema_length=None if job.has_late_field else 100)
    for name, kind in frame.collect_schema().items():
        # Polars writes no nested value to CSV, and has a JSON encoder only for structs.
        if kind.is_nested():
            as_json = polars.struct(v=name).struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
            frame = frame.with_columns(as_json.alias(name))
    suffix = job.output.suffix
    frame.sink_csv(
        job.output, compression="gzip" if suffix == ".gz" else "zstd" if suffix == ".zst" else "uncompressed"
    )
    return synced(job, started)


def with_duckdb(job: Job) -> float:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("SET enable_progress_bar = false")
    started = time.perf_counter()
    options = "format = 'newline_delimited', map_inference_threshold = -1, field_appearance_threshold = 0"
    options += ", sample_size = -1" if job.has_late_field else ""
    table = connection.sql(f"FROM read_json('{job.source}', {options})")
    kinds = zip(table.columns, map(str, table.types), strict=True)
    cells = (f'to_json("{name}") AS "{name}"' if kind.endswith((")", "]")) else f'"{name}"' for name, kind in kinds)
    table.project(", ".join(cells)).write_csv(str(job.output))
    return synced(job, started)


def library(package: str, policy: str) -> Contestant:
    """Times `write_batch` on records that are already parsed. Each sink has its own default policy."""

    def run(job: Job) -> float:
        config = {"path": str(job.output), "delimiter": 44, "write_headers": True, "append": job.appends}
        config |= {"on_unknown_field": policy, "compression": "auto", "batch_size": job.batch_size}
        flushing = "flush-each" if job.flushes_each else "flush-once"
        command = [SINKS / "target/release" / package, json.dumps(config), job.source, str(job.batch_size), flushing]
        return float(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)

    return run


def floor(*arguments: str | Path) -> float:
    """The seconds for the part of a job that nothing can leave out. `adapters/faucet/floor` says what that is."""
    return float(subprocess.check_output([SINKS / "target/release/floor", *arguments]))


def start_and_store(source: Path, text: Path, output: Path) -> float:
    """A floor for `convert` that counts the start of its process, which matters for a small file."""
    output.unlink(missing_ok=True)
    os.sync()
    started = time.perf_counter()
    subprocess.run([SINKSPEC, "--version"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started + floor("read", source, text, output)


# The reference comes first in each.
CONVERTERS: dict[str, Contestant] = {"sinkspec": convert, "Polars": with_polars, "DuckDB": with_duckdb}
LIBRARIES: dict[str, Contestant] = {
    "sinkspec": library("serve-reference", "widen"),
    "faucet-sink-csv": library("serve-faucet-csv", "warn"),
    "faucet-sink-file": library("serve-faucet-file", "widen"),
}
