"""Holds the drivers of `kind: python` and `kind: node` to what docs/functions.md says of them."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

RECORD = '{"b":1,"2":9007199254740993,"1":0.1,"__proto__":{"9":"\\"7","8":[1e+21]}}'
LONG_DECIMAL = '{"n":0.12345678901234567890123}'
ONE = '{"a":1}'

PYTHON = """
import asyncio, json, logging, os, subprocess, sys, warnings
def show(records, path, config):
    if "id" in records[0]: return  # A sink that never succeeds would be called broken.
    print("stray"); os.write(1, b"stray\\n"); subprocess.run(["echo", "stray"]); sys.stdin.read()
    raise ValueError(f"{records!r} {config['delimiter']} {config['compression']} pid {os.getpid()}.")
async def copy(source, path):
    await asyncio.sleep(0)
    open(path, "w").write("a\\n%d\\n" % json.load(open(source))["a"])
def leave(records, path):
    sys.exit("no licence")
class Sink:
    def __init__(self, path): self.file = open(path, "w"); self.file.write("a\\n")
    def write(self, records):
        self.file.writelines("%d\\n" % record["a"] for record in records)
        warnings.warn("first"); logging.getLogger("x").warning("second"); logging.info("third")
    def flush(self): self.file.flush()
    def close(self): self.file.close()
"""

NODE = """
const fs = require("fs"), { Readable } = require("stream"), { execSync } = require("child_process");
module.exports = {
  show(records, path, config) {
    if ("id" in records[0]) return;
    console.log("stray"); fs.writeSync(1, "stray\\n"); execSync("echo stray", { stdio: [0, 1, 2] });
    const text = JSON.stringify(records, (_, value) => (typeof value === "bigint" ? `${value}n` : value));
    throw new Error(`${text} ${config.delimiter} ${config.compression} pid ${process.pid}.`);
  },
  copy: (source, path) =>
    Readable.from([`a\\n${JSON.parse(fs.readFileSync(source)).a}\\n`]).pipe(fs.createWriteStream(path)),
  unawaited(records, path) { fs.promises.writeFile(path, "a\\n1\\n"); },
  leave(records, path) { fs.createWriteStream(`${path}/no licence/x`); },
  Sink: class {
    constructor(path) { this.path = path; this.text = "a\\n"; }
    async write(records) {
      this.text += records.map((record) => `${record.a}\\n`).join("");
      process.emitWarning("first"); console.warn("second"); console.info("third");
    }
    flush() { fs.writeFileSync(this.path, this.text); }
    close() { this.flush(); }
  },
};
"""


def scenario(record: str, *steps: Any, **keys: Any) -> dict[str, Any]:
    all_steps = [{"write_json": record}, *steps, "close"]
    return {"title": "A case", "rules": ["ROW-1"], "steps": all_steps, "expect": {"out.csv": "a\n1\n"}, **keys}


def check(folder: Path, adapter: dict[str, Any], *scenarios: dict[str, Any]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as spec:
        for index, content in enumerate(scenarios):
            Path(spec, f"{index}.yaml").write_text(json.dumps(content))
        (folder / "adapter.yaml").write_text(json.dumps({"name": "sink", **adapter}))
        words = ["sinkspec", "check", "--adapter", str(folder / "adapter.yaml"), "--spec", spec]
        ran = subprocess.run([*words, "--jobs", "1", "--format", "json"], capture_output=True, text=True, check=False)
    assert ran.stdout, ran.stderr
    results: list[dict[str, Any]] = json.loads(ran.stdout)["results"]
    return results


def message(result: dict[str, Any]) -> str:
    return "".join(finding["message"] for finding in result.get("findings", []))


def check_language(folder: Path, kind: str, file: str, shown: str) -> None:
    def function(name: str, **keys: Any) -> dict[str, Any]:
        return {"kind": kind, "function": f"{file}:{name}", **keys}

    config = {"delimiter": 59, "path": "out.csv.gz"}
    cases = [scenario(RECORD, config=config), scenario(ONE), scenario(LONG_DECIMAL)]
    first, second, long = map(message, check(folder, function("show", features=["delimiter", "gzip"]), *cases))
    assert f"{shown} ; gzip pid" in first, first
    assert file in first and "sinkspec_driver" not in first, first
    assert first.split("pid ")[1].split(".")[0] == second.split("pid ")[1].split(".")[0], "the interpreter stays up"
    assert kind == "python" or "decimals of any length" in long, long

    assert check(folder, function("copy", input="file"), scenario(ONE))[0]["verdict"] == "pass"
    assert "no licence" in message(check(folder, function("leave"), scenario(ONE))[0])
    assert "show, copy" in message(check(folder, function("shwo"), scenario(ONE))[0])
    assert "is a class" in message(check(folder, function("Sink"), scenario(ONE))[0])

    warnings = [{"mentions": [word], "times": times} for word, times in [("first", 1), ("second", 1), ("third", 0)]]
    flushed = scenario(ONE, "flush", {"check": {"out.csv": "a\n1\n"}}, warnings=warnings)
    results = check(folder, {"kind": kind, "class": f"{file}:Sink", "features": ["flush"]}, flushed, flushed)
    assert [result["verdict"] for result in results] == ["pass", "pass"], results


def main(folder: Path) -> None:
    (folder / "sink.py").write_text(PYTHON)
    (folder / "sink.cjs").write_text(NODE)
    check_language(folder, "python", "sink.py", repr([json.loads(RECORD)]))
    check_language(folder, "node", "sink.cjs", f"[{RECORD}]".replace("9007199254740993", '"9007199254740993n"'))
    assert check(folder, {"kind": "node", "function": "sink.cjs:unawaited"}, scenario(ONE))[0]["verdict"] == "pass"

    (folder / "package").mkdir()
    (folder / "package/__init__.py").write_text("TEXT = 'a\\n%s\\n'")
    write = "lambda records, path: open(path, 'w').write(TEXT % records[0]['a'])"
    (folder / "package/part.py").write_text(f"from . import TEXT\nwrite = {write}")
    long = scenario('{"a":0.12345678901234567890123}', expect={"out.csv": "a\n0.12345678901234567890123\n"})
    for place in ["package/part.py", "package.part"]:
        assert check(folder, {"kind": "python", "function": f"{place}:write"}, long)[0]["verdict"] == "pass"
    assert not list(folder.rglob("__pycache__"))
    print("both drivers hold up")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
