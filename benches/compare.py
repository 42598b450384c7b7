"""Times the reference sink beside its peers, checks that all wrote the same cells, and prints ratios."""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars
import shapes
from contestants import CONVERTERS, LIBRARIES, SINKSPEC, Contestant, Job, build, floor, start_and_store

SUFFIXES = {"plain": ".csv", "gzip": ".csv.gz", "zstd": ".csv.zst"}
# Takes the records, the finished text and the output, and gives seconds.
Floor = Callable[[Path, Path, Path], float]


@dataclass
class Bench:
    folder: Path
    runs: int
    seed: int
    only: re.Pattern[str]

    def source(self, shape: str, *, rows: int = 0, megabytes: int = 0) -> Path:
        return shapes.write(self.folder / "in.jsonl", shape, self.seed, rows=rows, megabytes=megabytes)

    def race(self, title: str, contestants: dict[str, Contestant], job: Job, least: Contestant | None = None) -> None:
        """Contestants take turns, so that a noisy moment hits them alike. `least` gives the floor."""
        ours, *peers = contestants
        runners = contestants | ({"floor": least} if least else {})
        jobs = {name: replace(job, output=self.folder / f"{name}-{job.output}") for name in runners}
        times: dict[str, list[float]] = {name: [] for name in runners}
        for _ in range(self.runs):
            for name, runner in runners.items():
                jobs[name].output.unlink(missing_ok=True)
                os.sync()
                times[name].append(runner(jobs[name]))
        for peer in peers:
            check_same_cells(jobs[ours].output, jobs[peer].output)
        seconds = {name: statistics.median(taken) for name, taken in times.items()}
        fastest = min(peers, key=seconds.__getitem__)
        size = jobs[ours].output.stat().st_size / jobs[fastest].output.stat().st_size
        over_floor = f"{seconds[ours] / seconds['floor']:.2f}" if least else ""
        against = f"{fastest} | {seconds[fastest]:.4f} | {seconds[fastest] / seconds[ours]:.1f}x"
        print(f"| {title} | {seconds[ours]:.4f} | {against} | {over_floor} | {size:.2f} |", flush=True)
        for done in jobs.values():
            done.output.unlink()

    def by_shape(self, work: str, contestants: dict[str, Contestant], megabytes: int, floor_of: Floor) -> None:
        text = self.folder / "text.csv"

        def least(job: Job) -> float:
            return floor_of(job.source, text, job.output)

        for shape in shapes.SHAPES:
            wanted = {
                title: suffix
                for codec, suffix in SUFFIXES.items()
                if self.only.search(title := f"{work}, {shape}, {codec}")
            }
            if wanted:
                source = self.source(shape, megabytes=megabytes)
                subprocess.run([SINKSPEC, "convert", source, text], check=True)
                for title, suffix in wanted.items():
                    self.race(title, contestants, Job(source, Path(f"out{suffix}")), least)

    def special_cases(self) -> None:
        out = Path("out.csv")
        text, often = self.folder / "text.csv", replace(self, runs=7 * self.runs)
        for rows in [1, 1000]:
            if self.only.search(title := f"convert, {rows:,} rows"):
                subprocess.run([SINKSPEC, "convert", source := self.source("mixed", rows=rows), text], check=True)
                often.race(
                    title, CONVERTERS, Job(source, out), lambda job: start_and_store(job.source, text, job.output)
                )
        if self.only.search(title := "convert, 10,000,000 rows"):
            self.race(title, CONVERTERS, Job(self.source("mixed", rows=10_000_000), out))
        if self.only.search(title := "convert, a column in the last record"):
            with (source := self.source("mixed", rows=1_000_000)).open("a") as file:
                file.write('{"id":1,"late":"x"}\n')
            self.race(title, CONVERTERS, Job(source, out, has_late_field=True))
        for rows, size, each in [
            (1, 1, False),
            (50_000, 1, False),
            (200_000, 100_000, False),
            (1000, 1, True),
            (200_000, 1000, True),
        ]:
            if self.only.search(title := f"write_batch, {rows:,} rows in batches of {size:,}{', each flushed' * each}"):
                self.race(title, LIBRARIES, Job(self.source("mixed", rows=rows), out, size, each))

    def appends(self) -> None:
        print("\n| Ten rows appended | To 10 rows, ms | To 1,000,000, ms | Ratio |\n| --- | ---: | ---: | ---: |")
        for codec, suffix in SUFFIXES.items():
            files = {rows: self.folder / f"{rows}{suffix}" for rows in [10, 1_000_000]}
            for rows, file in files.items():
                subprocess.run([SINKSPEC, "convert", self.source("mixed", rows=rows), file], check=True)
            jobs = [Job(self.source("mixed", rows=10), file, appends=True) for file in files.values()]
            os.sync()
            for work, contestants in [("convert", CONVERTERS), ("write_batch", LIBRARIES)]:
                rounds = [[contestants["sinkspec"](job) for job in jobs] for _ in range(5 * self.runs)]
                small, large = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
                print(f"| {work}, {codec} | {small:.1f} | {large:.1f} | {large / small:.1f} |", flush=True)

    def growth(self) -> None:
        print("\n| Growth | Seconds | At 10 times | Peak MiB | At 10 times |\n| --- | ---: | ---: | ---: | ---: |")
        for codec, suffix in SUFFIXES.items():
            small, large = (self.peak(rows, suffix) for rows in [500_000, 5_000_000])
            figures = f"{small[0]:.2f} | {large[0]:.2f} | {small[1]:.0f} | {large[1]:.0f}"
            print(f"| convert with a late column, 500,000 rows, {codec} | {figures} |")
        seconds = []
        for rows in [500, 5000]:
            job = Job(self.source("mixed", rows=rows), self.folder / "out.csv", 1, flushes_each=True)
            seconds.append(statistics.median(LIBRARIES["sinkspec"](job) for _ in range(self.runs)))
        print(f"| write_batch, 500 flushes | {seconds[0]:.2f} | {seconds[1]:.2f} | | |")

    def peak(self, rows: int, suffix: str) -> tuple[float, float]:
        with (source := self.source("mixed", rows=rows)).open("a") as file:
            file.write('{"late":"x"}\n')
        output, samples = self.folder / f"out{suffix}", []
        for _ in range(self.runs):
            output.unlink(missing_ok=True)
            os.sync()
            timed = subprocess.run(
                ["/usr/bin/time", "-f", "%e %M", SINKSPEC, "convert", source, output],
                check=True,
                stderr=subprocess.PIPE,
            )
            samples.append([float(figure) for figure in timed.stderr.split()])
        return statistics.median(sample[0] for sample in samples), max(sample[1] for sample in samples) / 1024


def check_same_cells(ours: Path, theirs: Path) -> None:
    """By column name, allowing for another spelling of the same number."""
    left, right = (polars.scan_csv(path, infer_schema=False) for path in [ours, theirs])
    names = left.collect_schema().names()
    if sorted(names) != sorted(right.collect_schema().names()):
        raise SystemExit(f"{theirs.name} has other columns than {ours.name}")
    cells = [
        polars.coalesce(polars.col(name).cast(float, strict=False).cast(str), name, polars.lit("")) for name in names
    ]
    hashes = (
        frame.select(polars.concat_str(cells, separator="\x1f").hash()).collect(engine="streaming")
        for frame in [left, right]
    )
    if not next(hashes).equals(next(hashes)):
        raise SystemExit(f"{theirs.name} has other cells than {ours.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", help="a regular expression for the rows to run")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--megabytes", type=int, default=200, help="of input for convert; write_batch gets a quarter")
    options = parser.parse_args()
    build()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.runs, options.seed, options.only)
        print("| Work | sinkspec, s | Fastest peer | Peer, s | Ratio | Over the floor | File size ratio |")
        print("| --- | ---: | --- | ---: | ---: | ---: | ---: |")
        bench.by_shape("convert", CONVERTERS, options.megabytes, start_and_store)
        bench.by_shape("write_batch", LIBRARIES, options.megabytes // 4, partial(floor, "walk"))
        bench.special_cases()
        if options.only.search("appended"):
            bench.appends()
        if options.only.search("growth"):
            bench.growth()


if __name__ == "__main__":
    main()
