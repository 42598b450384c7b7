"""Has `init` write a workflow with the given options, lints it, and runs its steps as a runner would."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent


def main(scratch: Path, options: list[str]) -> None:
    project, temp, shims = (scratch / name for name in ("project", "temp", "shims"))
    for folder in (project, temp, shims):
        folder.mkdir()
    subprocess.run(["sinkspec", "init", "command", *options], cwd=project, check=True, stdout=subprocess.DEVNULL)
    workflow = project / ".github/workflows/sinkspec.yml"
    subprocess.run(["actionlint", workflow], check=True)

    # A debug build shares the checkout's compiled dependencies, and so saves minutes.
    (shims / "cargo").write_text(f'#!/bin/sh\nexec "{shutil.which("cargo")}" "$@" --debug --quiet\n')
    (shims / "cargo").chmod(0o755)
    path = [folder for folder in os.environ["PATH"].split(os.pathsep) if not Path(folder, "sinkspec").exists()]
    added, summary = temp / "path", temp / "summary"
    added.touch()
    runner = {"RUNNER_TEMP": temp, "GITHUB_PATH": added, "GITHUB_STEP_SUMMARY": summary}
    for step in yaml.safe_load(workflow.read_text())["jobs"]["conformance"]["steps"]:
        if "run" in step:
            variables = {**os.environ, **runner, **step.get("env", {}), "CARGO_TARGET_DIR": ROOT / "target"}
            variables["PATH"] = os.pathsep.join([*added.read_text().splitlines(), str(shims), *path])
            subprocess.run(["bash", "-e", "-c", step["run"]], cwd=project, env=variables, check=True)
    assert "passed" in summary.read_text()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:])
