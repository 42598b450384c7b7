"""Runs the commands in the README and the manual, each page in a folder of its own, and follows their links."""

import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(<!-- not run: [^\n]+ -->\n)?```(sh|yaml)\n(.*?)^```", re.MULTILINE | re.DOTALL)
NAMED = re.compile(r"# (\S+\.yaml)\n")


def check_links(page: Path) -> None:
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}, which is missing"
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{page.name}: no #{anchor}"


def run_commands(page: Path, folder: Path) -> int:
    blocks = [(kind, text) for excuse, kind, text in BLOCK.findall(page.read_text()) if not excuse]
    for kind, text in blocks:
        if kind == "yaml" and (name := NAMED.match(text)):
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(text)
    scripts = [text for kind, text in blocks if kind == "sh"]
    # Pages after the first speak of "your adapter".
    for script in ["sinkspec init python", *scripts] if scripts else []:
        shell = ["bash", "-e", "-o", "pipefail", "-c", script]
        ran = subprocess.run(shell, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        assert ran.returncode == 0, f"{page.name}:\n{script}\n{ran.stdout[-2000:]}{ran.stderr}"
    return len(scripts)


def main() -> None:
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("spec/*.md")]:
        check_links(page)
        with tempfile.TemporaryDirectory() as folder:
            print(f"{page.relative_to(ROOT)}: {run_commands(page, Path(folder))} blocks run")


if __name__ == "__main__":
    main()
