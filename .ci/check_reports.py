"""Reads reports as their real readers do: the pages in Chromium, wide and at a phone's width, and JUnit as XML."""

import html
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

HOSTILE = "</script><img src=x onerror=alert(1)>&amp;\x1b[2J\0\uffff"
SHOWN = r"</script><img src=x onerror=alert(1)>&amp;"
PHONE, DESKTOP = 360, 1280

# Each script clicks through a page as a reader would, and notes what it saw.
HELPERS = """
const seen = {};
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((found) => found.textContent);
const overflows = (box) => box.scrollWidth > box.clientWidth;
"""

ON_REPORT = """
const listed = () => all("#results details").map((entry) => entry.className);
seen.atFirst = listed();
all("input[value=unsupported]")[0].click();
seen.withSkipped = listed();
Object.assign(all("#area")[0], { value: "append" }).dispatchEvent(new Event("change"));
seen.inOneArea = listed();
seen.causes = texts("#causes summary");
all("#causes summary")[0].click();
seen.detail = texts("details[open] dl")[0];
seen.marked = texts("mark");
seen.sink = texts("h1")[0];
"""

ON_SCOREBOARD = """
const row = (ask) => all("tbody tr").find((found) => found.firstChild.firstChild.textContent === ask);
const words = (ask) => [...row(ask).querySelectorAll("td")].map((cell) => cell.firstChild.firstChild.textContent);
seen.answers = ["Keeps other text?", "Appends safely?"].map((ask) => words(ask).slice(-2));
all(".scroll")[0].scrollLeft = 10000;
const last = row("Keeps other text?").lastChild;
const [question, cell] = [last.parentNode.firstChild, last].map((part) => part.getBoundingClientRect());
seen.questionStaysBesideCell = 0 <= question.left && question.right <= cell.left && cell.right <= innerWidth;
last.firstChild.click();
const dialog = all("dialog")[0];
seen.dialogFits = dialog.open && !overflows(dialog) && dialog.getBoundingClientRect().right <= innerWidth;
seen.detail = texts("dialog dl")[0];
seen.marked = texts("mark");
all("dialog form button")[0].click();
seen.closes = !dialog.open;
all("thead button").at(-1).click();
seen.sink = texts("#title")[0];
seen.causes = texts("dialog summary");
dialog.close();
all("#choice input").slice(0, -1).forEach((box) => box.click());
seen.chosen = words("Keeps other text?");
"""

FINISH = """
Object.assign(seen, { width: innerWidth, images: document.images.length });
seen.overflows = overflows(document.documentElement);
parent.document.title = JSON.stringify(seen);
"""


def run(*words: str | Path, status: int = 0) -> str:
    result = subprocess.run(words, capture_output=True, text=True, check=False, timeout=120)
    assert result.returncode == status, result
    return result.stdout


def browse(folder: Path, page: str, script: str, width: int) -> dict[str, Any]:
    """What the script saw, once it is checked for what holds of both pages."""
    # Chromium's window cannot be as narrow as a phone, but a frame can.
    content = html.escape(f"{page}<script>{{{HELPERS}{script}{FINISH}}}</script>")
    frame = f'<meta charset="utf-8"><title></title><iframe width="{width}" height="700" srcdoc="{content}"></iframe>'
    (folder / "frame.html").write_text(frame)
    # Chromium cannot sandbox itself as root, which CI is.
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={folder}/profile"]
    dom = run("chromium", *flags, "--dump-dom", (folder / "frame.html").as_uri())
    seen: dict[str, Any] = json.loads(html.unescape(re.findall("<title>(.*?)</title>", dom)[0]))
    assert seen["width"] == width and not seen["overflows"] and seen["images"] == 0, seen
    assert seen["sink"].startswith(SHOWN), seen
    assert "ROW-1 (MUST, seed)" in seen["detail"] and SHOWN + r"\u{1b}[2J\0" in seen["detail"], seen
    assert seen["marked"][0] == r"Ada\n" and seen["marked"][1].startswith(SHOWN), seen
    assert len(seen["causes"]) == 1 and "Texts are changed" in seen["causes"][0], seen
    return seen


def main(folder: Path) -> None:
    (folder / "out.csv").write_text(f"id,name\n1,{HOSTILE}\n")
    adapter = {"name": HOSTILE, "kind": "command", "command": ["sh", "-c", 'cat "$0"; cat "$0" >&2', "{dir}/out.csv"]}
    (folder / "sink.yaml").write_text(json.dumps(adapter))
    check = ["sinkspec", "check", "--filter", "rows/one-record", "--filter", "append/adds-rows"]
    hostile = [*check, "--adapter", str(folder / "sink.yaml")]

    failure = ElementTree.fromstring(run(*hostile, "--format", "junit", status=1)).find(".//failure")
    assert failure is not None and SHOWN in (failure.text or "")

    seen = browse(folder, run(*hostile, "--format", "html", status=1), ON_REPORT, PHONE)
    lists = [seen["atFirst"], seen["withSkipped"], seen["inOneArea"]]
    assert lists == [["corrupt"], ["corrupt", "unsupported"], ["unsupported"]], seen

    (folder / "sound.json").write_text(run(*check, "--filter", "values/outer-spaces", "--format", "json"))
    (folder / "hostile.json").write_text(run(*hostile, "--format", "json", status=1))
    page = run("sinkspec", "compare", *[folder / "sound.json"] * 20, folder / "hostile.json")
    for width in [PHONE, DESKTOP]:
        seen = browse(folder, page, ON_SCOREBOARD, width)
        assert seen["answers"] == [["kept", "lost"], ["yes", "not judged"]] and seen["chosen"] == ["lost"], seen
        assert seen["questionStaysBesideCell"] and seen["dialogFits"] and seen["closes"], seen
    print("the pages and the JUnit report hold up")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
