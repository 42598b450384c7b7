"""Times each command at one size and at ten times that size, to show what grows faster than its input."""

import json
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import shapes
from contestants import ROOT, SINKSPEC

AREAS = ["append", "columns", "quoting", "values", "source", "formats"]


def seconds(line: str, folder: Path, status: int = 0) -> float:
    started = time.perf_counter()
    ran = subprocess.run([SINKSPEC, *shlex.split(line)], cwd=folder, capture_output=True, text=True, check=False)
    if ran.returncode != status:
        raise SystemExit(f"{line}: status {ran.returncode}\n{ran.stdout[-1000:]}{ran.stderr}")
    return time.perf_counter() - started


def suite(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    for copy in range(scale):
        for area in AREAS:
            shutil.copytree(ROOT / "spec" / area, folder / f"spec/{area}-{copy}")
    yield "`lint`, which finds the copies", seconds("lint --spec spec", folder, status=int(scale > 1))
    for command in ["list", "check", "golden record", "golden check"]:
        yield f"`{command}`", seconds(f"{command} --spec spec", folder)
    for report in ["json", "junit", "markdown", "html"]:
        yield f"`check --format {report}`", seconds(f"check --spec spec --format {report} -o report.{report}", folder)
    yield "`diff`", seconds("diff report.json report.json", folder)
    yield "`compare`", seconds("compare report.json report.json -o page.html", folder)
    yield "`fuzz`, 300 cases", seconds(f"fuzz --seed 1 --only files --cases {300 * scale}", folder)


def failures(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    """On the scenarios that `suite` has copied, with a sink that changes every digit 1."""
    script = '"$0" convert - - | tr 1 7'
    adapter = {"name": "lossy", "kind": "command", "command": ["sh", "-c", script, str(SINKSPEC)], "features": []}
    (folder / "lossy.yaml").write_text(json.dumps(adapter))
    options = "--spec spec --adapter lossy.yaml"
    yield (
        "`check --update-baseline`, a faulty sink",
        seconds(f"check {options} --baseline b.yaml --update-baseline", folder),
    )
    yield "`check --baseline`, the same", seconds(f"check {options} --baseline b.yaml", folder)
    yield "`golden check`, grouping its changes", seconds(f"golden check {options}", folder, status=1)


def bookmarks(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    (folder / "many").mkdir()
    for number in range(500 * scale):
        (folder / f"many/part-{number}.csv").write_text(f"id,name\n{number},x\n")
    shutil.copy(folder / "in.csv", folder / "growing.csv")
    for name, source in [
        ("500 files", {"type": "file", "config": {"path": "many", "incremental": {"by": "name"}}}),
        ("50,000 rows", {"type": "csv", "config": {"path": "growing.csv"}}),
    ]:
        sink = {"type": "csv", "config": {"path": f"{source['type']}.csv", "append": True}}
        pipeline = {"source": source, "sink": sink, "state": {"type": "file", "config": {"path": "state"}}}
        (folder / "pipeline.yaml").write_text(json.dumps({"version": 1, "name": "resumed", "pipeline": pipeline}))
        yield f"`run` with a bookmark, {name}", seconds("run pipeline.yaml", folder)
        with (folder / "growing.csv").open("a") as file:
            file.write("1,a,b,true,2,3,c,d,e,4\n")
        (folder / "many/part-0.csv").write_text("id,name\n0,x\n1,y\n")
        yield "The same again, after one more row", seconds("run pipeline.yaml", folder)


def adapters(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    for copy in range(10 * scale):
        (folder / f"plain/{copy}").mkdir(parents=True)
        shutil.copy(ROOT / "spec/values/nul.yaml", folder / f"plain/{copy}")
    for template in ["python", "node", "process", "command", "singer"]:
        (folder / template).mkdir()
        seconds(f"init {template}", folder / template)
        line = f"check --spec plain --level data --adapter {template}/adapter.yaml"
        yield f"`check`, 10 scenarios, the {template} template", seconds(line, folder)


def large_inputs(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    text = {"repeat": 10**6 * scale, "text": "abcdefghij"}
    steps = [{"write_json": ['{"a":"', text, 'y"}']}, "close"]
    scenario = {"title": "Last byte", "rules": ["ROW-3"], "steps": steps, "expect": {"out.csv": ["a\n", text, "z\n"]}}
    (folder / "large").mkdir()
    (folder / "large/last-byte.yaml").write_text(json.dumps(scenario))
    yield "`check`, 10 MB that differ at the end", seconds("check --spec large --timeout 60", folder, status=1)
    shapes.write(folder / "in.jsonl", "mixed", 1, rows=50_000 * scale)
    seconds("convert in.jsonl in.csv", folder)
    yield "`verify`, 50,000 rows", seconds("verify in.jsonl in.csv", folder)
    (folder / "in.json").write_text('{"data":[' + ",".join((folder / "in.jsonl").read_text().splitlines()) + "]}")
    yield (
        "`convert`, 50,000 rows under `json.pointer`",
        seconds("convert in.json o.csv --set json.pointer=/data", folder),
    )
    for name, source, sink in [
        ("JSON Lines to CSV", {"type": "file", "config": {"path": "in.jsonl"}}, {"path": "out.csv"}),
        ("CSV to CSV", {"type": "csv", "config": {"path": "in.csv"}}, {"path": "out.csv"}),
        ("CSV to parts", {"type": "csv", "config": {"path": "in.csv"}}, {"path": "parts/", "mode": "rolling"}),
    ]:
        pipeline = {"source": source, "sink": {"type": "csv", "config": sink}}
        (folder / "pipeline.yaml").write_text(json.dumps({"version": 1, "name": "timed", "pipeline": pipeline}))
        yield f"`run`, 50,000 rows, {name}", seconds("run pipeline.yaml", folder)


def main() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    count = sum(1 for area in AREAS for _ in (ROOT / "spec" / area).glob("*.yaml"))
    print(f"| Work, on {count} scenarios unless stated | Seconds | At 10 times |\n| --- | ---: | ---: |")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for part in [suite, failures, adapters, large_inputs, bookmarks]:
            for (title, once), (_, tenfold) in zip(part(Path(small), 1), part(Path(large), 10), strict=True):
                print(f"| {title} | {once:.2f} | {tenfold:.2f} |", flush=True)


if __name__ == "__main__":
    main()
