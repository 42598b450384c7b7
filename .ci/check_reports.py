"""Reads reports as their real readers do: the page in Chromium, and JUnit with an XML parser."""

import html
import json
import re
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

HOSTILE = "</script><img src=x onerror=alert(1)>&amp;\x1b[2J\0\uffff"
SHOWN = r"</script><img src=x onerror=alert(1)>&amp;"

# Clicks through the page as a reader would, and leaves what it saw in the title.
CLICKS = """<script>
const listed = () => [...document.querySelectorAll("#results details")].map((entry) => entry.className);
const seen = { atFirst: listed() };
document.querySelector("input[value=pass]").click();
seen.withPasses = listed();
document.querySelectorAll("tbody tr")[1].querySelectorAll("button")[1].click();
seen.inOneCell = listed();
seen.causes = [...document.querySelectorAll("#causes summary")].map((cause) => cause.textContent);
document.querySelector("#results summary").click();
seen.detail = document.querySelector("details[open] dl").textContent;
seen.marked = [...document.querySelectorAll("mark")].map((mark) => mark.textContent);
seen.sink = document.querySelectorAll("tbody th")[1].textContent;
seen.images = document.images.length;
document.title = JSON.stringify(seen);
</script>"""


def run(*words: str | Path, status: int = 0) -> str:
    result = subprocess.run(words, capture_output=True, text=True, check=False, timeout=120)
    assert result.returncode == status, result
    return result.stdout


def main(folder: Path) -> None:
    (folder / "out.csv").write_text(f"id,name\n1,{HOSTILE}\n")
    adapter = {"name": HOSTILE, "kind": "command", "command": ["sh", "-c", 'cat "$0"; cat "$0" >&2', "{dir}/out.csv"]}
    (folder / "sink.yaml").write_text(json.dumps(adapter))
    check = ["sinkspec", "check", "--filter", "rows/one-record"]
    hostile = [*check, "--adapter", str(folder / "sink.yaml")]

    failure = ElementTree.fromstring(run(*hostile, "--format", "junit", status=1)).find(".//failure")
    assert failure is not None and SHOWN in (failure.text or "")

    (folder / "sound.json").write_text(run(*check, "--format", "json"))
    (folder / "hostile.json").write_text(run(*hostile, "--format", "json", status=1))
    (folder / "page.html").write_text(
        run("sinkspec", "compare", folder / "sound.json", folder / "hostile.json") + CLICKS
    )
    # Chromium cannot sandbox itself as root, which CI is.
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={folder}/profile"]
    page = run("chromium", *flags, "--dump-dom", (folder / "page.html").as_uri())
    seen = json.loads(html.unescape(re.findall("<title>(.*?)</title>", page)[0]))
    assert (seen["atFirst"], seen["withPasses"], seen["inOneCell"]) == (
        ["corrupt"],
        ["corrupt", "pass"],
        ["corrupt"],
    ), seen
    assert "ROW-1 (MUST, seed)" in seen["detail"] and SHOWN + r"\u{1b}[2J\0" in seen["detail"], seen
    assert seen["marked"][0] == r"Ada\n" and seen["marked"][1].startswith(SHOWN), seen
    assert len(seen["causes"]) == 1 and "Texts are changed" in seen["causes"][0], seen
    assert seen["sink"].startswith(SHOWN) and seen["images"] == 0, seen
    print("the page and the JUnit report hold up")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
