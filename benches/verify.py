"""Times `sinkspec verify` beside DuckDB, which reads both sides and compares sums of row hashes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb
import shapes

MODES = {"in order": [], "unordered": ["--unordered"]}


@dataclass(order=True)
class Cost:
    wall: float
    cpu: float
    peak_mib: float = 0


def run(command: list[str | Path], status: int = 0) -> Cost:
    """A child starts with its parent's peak memory, so a small program starts it and tells its cost."""
    started = time.perf_counter()
    before = os.times()
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    wall, after = time.perf_counter() - started, os.times()
    if result.returncode != status:
        sys.exit(f"{command} exited with {result.returncode}: {result.stdout}{result.stderr}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(wall, cpu, int(result.stderr.split()[-1]) / 1024)


def run_duckdb(records: Path, output: Path) -> Cost:
    """It is told the columns and the dialect, reads all as text, and is not charged for starting."""
    with output.open() as file:
        names = file.readline().strip().split(",")
    columns = "{" + ", ".join(f"'{name}': 'VARCHAR'" for name in names) + "}"
    sums = f"SELECT count(*), sum(hash({', '.join(names)})) FROM"
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    wall, cpu = time.perf_counter(), time.process_time()
    left = connection.sql(f"{sums} read_json('{records}', format='newline_delimited', columns={columns})").fetchall()
    options = "header=true, auto_detect=false, delim=',', quote='\"', escape='\"'"
    right = connection.sql(f"{sums} read_csv('{output}', {options}, columns={columns})").fetchall()
    cost = Cost(time.perf_counter() - wall, time.process_time() - cpu)
    if left != right:
        sys.exit(f"DuckDB finds {left} and {right}")
    return cost


def write_pair(options: argparse.Namespace, folder: Path, shape: str, megabytes: int) -> tuple[Path, Path]:
    records, output = shapes.write(folder / "in.jsonl", shape, options.seed, megabytes=megabytes), folder / "out.csv"
    subprocess.run([options.sinkspec, "convert", records, output], check=True)
    return records, output


def race(options: argparse.Namespace, folder: Path, shape: str) -> None:
    """The contestants take turns, so that a noisy moment hits them alike. Each one's best run counts."""
    records, output = write_pair(options, folder, shape, options.megabytes)
    costs: dict[str, list[Cost]] = {name: [] for name in ["DuckDB", *MODES]}
    for _ in range(options.runs):
        costs["DuckDB"].append(run_duckdb(records, output))
        for mode, flags in MODES.items():
            costs[mode].append(run([options.sinkspec, "verify", records, output, *flags]))
    best = {name: Cost(min(runs).wall, min(cost.cpu for cost in runs)) for name, runs in costs.items()}
    peer = best.pop("DuckDB")
    cells = [f"{c.wall:.3f} ({peer.wall / c.wall:.1f}x) | {c.cpu:.2f} ({peer.cpu / c.cpu:.1f}x)" for c in best.values()]
    print(f"| {shape} | {peer.wall:.3f} | {peer.cpu:.2f} | {' | '.join(cells)} |", flush=True)


def growth(options: argparse.Namespace, folder: Path, megabytes: int) -> None:
    records, output = write_pair(options, folder, "mixed", megabytes)
    with output.open("rb") as file:
        rows = sum(1 for _ in file) - 1
    peer = run_duckdb(records, output)
    for state, status in [("sound", 0), ("one row lost", 1)]:
        if status:
            subprocess.run(["sed", "-i", f"{rows // 2}d", output], check=True)
        for mode, flags in MODES.items():
            cost = run([options.sinkspec, "verify", records, output, *flags], status)
            ratio = peer.wall / cost.wall
            print(f"| {rows:,} | {state} | {mode} | {cost.wall:.3f} ({ratio:.1f}x) | {cost.peak_mib:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sinkspec", type=Path, default=Path(__file__).parents[1] / "target/release/sinkspec")
    parser.add_argument("--quick", action="store_true", help="smaller files and fewer runs, for about a minute")
    parser.add_argument("--megabytes", type=int, help="of each shape's records")
    parser.add_argument("--shape", action="append", choices=shapes.SHAPES, help="only this shape; may be repeated")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.megabytes = options.megabytes or (100 if options.quick else 400)
    options.runs = 3 if options.quick else 5
    with tempfile.TemporaryDirectory() as folder:
        print("| Shape | DuckDB: wall s | CPU s | In order: wall s | CPU s | Unordered: wall s | CPU s |")
        print("| --- |" + " ---: |" * 6)
        for shape in options.shape or shapes.SHAPES:
            race(options, Path(folder), shape)
        if not options.shape:
            print("\n| Rows | Output | Mode | Wall s | Peak MiB |\n| ---: | --- | --- | ---: | ---: |")
            for megabytes in [options.megabytes // 2, options.megabytes * 5]:
                growth(options, Path(folder), megabytes)


if __name__ == "__main__":
    main()
