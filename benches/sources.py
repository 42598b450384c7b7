"""Times the sources beside their peers, checks that all read as many records, and prints ratios."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars
import shapes
from contestants import ROOT, SINKS, SINKSPEC, floor, start_and_store
from source_inputs import WRITERS

# Seconds, and a count of records or bytes that every contestant must agree on.
Contestant = Callable[[], tuple[float, int]]
Command = list[str | Path]
# Their Python writers are slow.
FEWER_ROWS = {"xlsx": 10, "xml": 2, "avro": 2}


def build() -> Path:
    for package in ["serve-faucet-source-csv", "serve-faucet-source-file", "floor"]:
        subprocess.run(
            ["cargo", "build", "-q", "--release", "--ignore-rust-version", "-p", package], cwd=SINKS, check=True
        )
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    # As a library's user builds it. The binary's features would make serde_json keep each number as text.
    command = ["cargo", "build", "--quiet", "--release", "--bench", "source", "--message-format", "json"]
    command += ["--no-default-features", "--features", "full"]
    built = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    return Path(next(item["executable"] for item in built if item.get("target", {}).get("kind") == ["bench"]))


def through_trait(command: Command, path: Path, **config: object) -> Contestant:
    def run() -> tuple[float, int]:
        seconds, count = subprocess.check_output([*command, json.dumps({"path": str(path), **config})]).split()
        return float(seconds), int(count)

    return run


def making_values(records: Path, rows: int) -> Contestant:
    return lambda: (floor("values", records), rows)


def writing(output: Path, work: Callable[[], object]) -> Contestant:
    def run() -> tuple[float, int]:
        output.unlink(missing_ok=True)
        os.sync()
        started = time.perf_counter()
        work()
        with output.open("rb") as file:
            os.fsync(file.fileno())
            return time.perf_counter() - started, sum(
                block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b"")
            )

    return run


def printing(output: Path, command: Command) -> Contestant:
    def work() -> None:
        with output.open("wb") as file:
            subprocess.run(command, stdout=file, check=True, env={**os.environ, "QSV_NO_UPDATE": "1"})

    return writing(output, work)


def race(title: str, contestants: dict[str, Contestant], runs: int) -> None:
    """Contestants take turns, so that a noisy moment hits them alike. Ours comes first."""
    rounds = [[contestant() for contestant in contestants.values()] for _ in range(runs)]
    if len({count for results in rounds for _, count in results}) > 1:
        raise SystemExit(f"{title}: the counts differ: {rounds[0]}")
    ours, *theirs = (statistics.median(seconds for seconds, _ in results) for results in zip(*rounds, strict=True))
    peers = zip(list(contestants)[1:], theirs, strict=True)
    print(
        f"| {title} | {ours:.4f} | {', '.join(f'{name} {seconds / ours:.2f}x' for name, seconds in peers)} |",
        flush=True,
    )


def written(folder: Path, extension: str, shape: str, rows: int, seed: int) -> Path:
    for old in folder.iterdir():
        old.unlink()
    target = folder / f"in.{extension}"
    WRITERS[extension](shapes.write(folder / "records.jsonl", shape, seed, rows=rows), target)
    return target


def race_converters(title: str, source: Path, rows: int, runs: int) -> None:
    output = source.with_name("out.jsonl")
    contestants = {
        "sinkspec": writing(output, lambda: subprocess.run([SINKSPEC, "convert", source, output], check=True)),
        "Polars": writing(output, lambda: polars.scan_csv(source, infer_schema=False).sink_ndjson(output)),
        "qsv": printing(output, ["qsv", "tojsonl", "--quiet", source]),
        "Miller": printing(output, ["mlr", "--icsv", "--ojsonl", "--infer-none", "cat", source]),
        "the floor": lambda: (
            start_and_store(source, source.with_name("values.jsonl"), source.with_name("floor")),
            rows,
        ),
    }
    race(title, contestants, runs)


def race_sftp(ours: Path, source: Path, server: dict[str, Any], runs: int) -> None:
    """Both connect and fetch one file, and neither writes it to a disk. Ours makes it one record of raw text."""
    known_hosts = source.with_name("known_hosts")
    known_hosts.write_text(f"[127.0.0.1]:{server['port']} {server['host_key']}\n")
    config = {key: server[key] for key in ["port", "username", "private_key"]}
    config |= {"host": "127.0.0.1", "format": "raw_text", "known_hosts": {"mode": "strict", "path": str(known_hosts)}}
    command = [
        "sftp",
        "-q",
        "-P",
        str(server["port"]),
        "-i",
        server["private_key"],
        f"-oUserKnownHostsFile={known_hosts}",
    ]

    def get() -> tuple[float, int]:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
            started = time.perf_counter()
            subprocess.run(
                [*command, f"{server['username']}@127.0.0.1:{source}", memory], check=True, capture_output=True
            )
            return time.perf_counter() - started, len(os.listdir(memory))

    contestants = {"sinkspec": through_trait([ours, "sftp"], source, **config), "sftp get": get}
    race(f"SFTP, {source.stat().st_size // 10**6} MB", contestants, runs)


def peak_mebibytes(source: Path) -> float:
    command: Command = ["/usr/bin/time", "-f", "%M", SINKSPEC, "convert", source, source.with_name("out.jsonl")]
    return int(subprocess.run(command, check=True, stderr=subprocess.PIPE).stderr) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", help="a regular expression for the rows to run")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rows", type=int, default=500_000)
    parser.add_argument("--sftp-server", type=Path, help="the file that `.ci/sshd` writes")
    options = parser.parse_args()
    ours, peers = build(), SINKS / "target/release"
    cases = [(extension, "mixed", options.rows // FEWER_ROWS.get(extension, 1)) for extension in WRITERS]
    for shape, rows in [
        ("long-text", options.rows // 5),
        ("numeric-200", options.rows // 20),
        ("nested", options.rows),
        ("mixed", 1000),
    ]:
        cases += [("csv", shape, rows), ("jsonl", shape, rows)]
    print("| Work | sinkspec, s | Times as fast as |\n| --- | ---: | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for extension, shape, rows in cases:
            titles = [
                f"{work}, {extension}, {rows:,} {shape}" for work in ["Source", "convert"][: 1 + (extension == "csv")]
            ]
            if not any(map(options.only.search, titles)):
                continue
            source = written(folder, extension, shape, rows, options.seed)
            contestants = {"sinkspec": through_trait([ours, "csv" if "csv" in extension else "file"], source)}
            for kind in ["csv", "file"] if "csv" in extension else ["file"]:
                contestants[f"faucet-source-{kind}"] = through_trait([peers / f"serve-faucet-source-{kind}"], source)
            if extension in ["csv", "jsonl"]:
                # A CSV file's values are all strings.
                subprocess.run([SINKSPEC, "convert", source, folder / "values.jsonl"], check=True)
                contestants["the floor"] = making_values(folder / "values.jsonl", rows)
            # A small file's time is noisy, and costs nothing to measure again.
            runs = options.runs * (7 if rows <= 1000 else 1)
            if options.only.search(titles[0]):
                race(titles[0], contestants, runs)
            for title in filter(options.only.search, titles[1:]):
                race_converters(title, source, rows, runs)
        if options.sftp_server and options.only.search("SFTP"):
            source = written(folder, "jsonl", "mixed", 4 * options.rows, options.seed)
            race_sftp(ours, source, json.loads(options.sftp_server.read_text()), options.runs)
        if options.only.search("memory"):
            print("\n| Format | Rows | Peak MiB | At 10 times |\n| --- | ---: | ---: | ---: |")
            for extension in ["csv", "jsonl", "json", "xml", "avro", "orc", "parquet"]:
                rows = options.rows // 5 // FEWER_ROWS.get(extension, 1)
                small, large = (
                    peak_mebibytes(written(folder, extension, "mixed", count, options.seed))
                    for count in [rows, 10 * rows]
                )
                print(f"| {extension} | {rows:,} | {small:.0f} | {large:.0f} |", flush=True)


if __name__ == "__main__":
    main()
