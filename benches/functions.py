"""Judges pandas and pyarrow as functions and as commands, side by side. Usage: functions.py SINKSPEC [AREA].

The libraries come from `adapters/install`, whose folders must be on PATH.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parent.parent / "adapters"

AS_COMMAND = """
import json, sys, {module}
config = json.loads(sys.argv[2])
config.update(delimiter=chr(config["delimiter"]), compression="none")
{module}.write(sys.argv[1], config["path"], config)
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def judge(sinkspec: str, area: str, adapter: dict[str, object]) -> tuple[float, float, dict[str, str]]:
    """Wall and CPU seconds, and the verdicts."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump({"name": "writer", "env": {"PYTHONPATH": str(ADAPTERS)}, **adapter}, file)
        file.flush()
        words = [sinkspec, "check", "--adapter", file.name, "--area", area, "--level", "data", "--timeout", "120"]
        wall, cpu = time.perf_counter(), cpu_seconds()
        ran = subprocess.run([*words, "--jobs", "2", "--format", "json"], capture_output=True, check=False)
        wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    results = json.loads(ran.stdout)["results"]
    return wall, cpu, {result["id"]: result["verdict"] for result in results if result["verdict"] != "unsupported"}


def main(sinkspec: str, area: str = "values") -> None:
    print("| Library | Scenarios | Command, wall | CPU | Function, wall | CPU | Ratio, wall | CPU |")
    print("| --- |" + " ---: |" * 7)
    for library in ["pandas", "pyarrow"]:
        module = f"{library}_writer"
        command = ["python3", "-c", AS_COMMAND.replace("{module}", module), "{input}", "{config}"]
        *slow, verdicts = judge(sinkspec, area, {"kind": "command", "command": command})
        *fast, others = judge(sinkspec, area, {"kind": "python", "function": f"{module}:write", "input": "file"})
        assert verdicts == others and "error" not in verdicts.values(), set(verdicts.items()) ^ set(others.items())
        times = " | ".join(f"{seconds:.1f} s" for seconds in [*slow, *fast])
        print(f"| {library} | {len(verdicts)} | {times} | {slow[0] / fast[0]:.0f} | {slow[1] / fast[1]:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
