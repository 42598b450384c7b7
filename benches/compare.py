"""Times the reference sink beside its peers, checks that all wrote the same cells, and prints ratios."""

import argparse
import re
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import polars
import shapes
from contestants import CONVERTERS, LIBRARIES, SINKSPEC, Contestant, Job, build

SUFFIXES = {"plain": ".csv", "gzip": ".csv.gz", "zstd": ".csv.zst"}


@dataclass
class Bench:
    folder: Path
    runs: int
    seed: int
    only: re.Pattern[str]

    def source(self, shape: str, *, rows: int = 0, megabytes: int = 0) -> Path:
        return shapes.write(self.folder / "in.jsonl", shape, self.seed, rows=rows, megabytes=megabytes)

    def race(self, title: str, contestants: dict[str, Contestant], job: Job, old: Path | None = None) -> None:
        """Contestants take turns, so that a noisy moment hits them alike. `old` is a file to append to."""
        jobs = {name: replace(job, output=self.folder / f"{name}-{job.output}") for name in contestants}
        times: dict[str, list[float]] = {name: [] for name in contestants}
        for _ in range(self.runs):
            for name, contestant in contestants.items():
                jobs[name].output.unlink(missing_ok=True)
                if old:
                    shutil.copy(old, jobs[name].output)
                subprocess.run(["sync"], check=True)
                times[name].append(contestant(jobs[name]))
        ours, *peers = contestants
        for peer in peers:
            check_same_cells(jobs[ours].output, jobs[peer].output)
        seconds = {name: statistics.median(taken) for name, taken in times.items()}
        fastest = min(peers, key=seconds.__getitem__)
        size = jobs[ours].output.stat().st_size / jobs[fastest].output.stat().st_size
        ratio = seconds[fastest] / seconds[ours]
        print(
            f"| {title} | {seconds[ours]:.3f} | {fastest} | {seconds[fastest]:.3f} | {ratio:.1f}x | {size:.2f} |",
            flush=True,
        )
        for done in jobs.values():
            done.output.unlink()

    def by_shape(self, work: str, contestants: dict[str, Contestant], megabytes: int) -> None:
        for shape in shapes.SHAPES:
            wanted = {
                title: suffix
                for codec, suffix in SUFFIXES.items()
                if self.only.search(title := f"{work}, {shape}, {codec}")
            }
            if wanted:
                source = self.source(shape, megabytes=megabytes)
                for title, suffix in wanted.items():
                    self.race(title, contestants, Job(source, Path(f"out{suffix}")))

    def special_cases(self) -> None:
        out = Path("out.csv")
        for rows in [1, 1000, 10_000_000]:
            if self.only.search(title := f"convert, {rows:,} rows"):
                self.race(title, CONVERTERS, Job(self.source("mixed", rows=rows), out))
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
        if self.only.search(title := "write_batch, 10 rows appended to 1,000,000"):
            old = self.folder / "old.csv"
            subprocess.run([SINKSPEC, "convert", self.source("mixed", rows=1_000_000), old], check=True)
            self.race(title, LIBRARIES, Job(self.source("mixed", rows=10), out, appends=True), old)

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
            subprocess.run(["sync"], check=True)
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
        print("| Work | sinkspec, s | Fastest peer | Peer, s | Ratio | File size ratio |")
        print("| --- | ---: | --- | ---: | ---: | ---: |")
        bench.by_shape("convert", CONVERTERS, options.megabytes)
        bench.by_shape("write_batch", LIBRARIES, options.megabytes // 4)
        bench.special_cases()
        if options.only.search("growth"):
            bench.growth()


if __name__ == "__main__":
    main()
