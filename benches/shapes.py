"""Seeded JSON Lines inputs for the benchmarks."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

Record = dict[str, Any]

WORDS = "amber basin cedar delta ember fjord grove heath inlet jetty knoll ledge marsh north oasis ridge".split()
FOREIGN = "größe café naïve žluťoučký привет δέλτα 東京 大阪府 서울 שלום مرحبا 🙂".split()
# Distinct records before they repeat: more than a compressor's window holds.
BLOCK_BYTES = 12_000_000


def words(draw: random.Random, count: int, choices: list[str] = WORDS) -> str:
    return " ".join(draw.choices(choices, k=count))


def mixed(draw: random.Random) -> Record:
    return {
        "id": draw.randrange(10**9),
        "name": words(draw, 2),
        "email": f"{draw.choice(WORDS)}{draw.randrange(10**5)}@example.com",
        "active": draw.random() < 0.5,
        "score": round(draw.uniform(1, 1000), 2),
        "count": draw.randrange(1000),
        "reference": f"r{draw.getrandbits(64):016x}",
        "city": draw.choice(WORDS),
        "note": words(draw, 4) + (", and more" if draw.random() < 0.2 else ""),
        "parent": draw.randrange(10**6) if draw.random() < 0.7 else None,
    }


def long_text(draw: random.Random) -> Record:
    sentences = (f'{words(draw, 12)}, "{words(draw, 3)}" {words(draw, 9)}.' for _ in range(draw.randrange(2, 12)))
    return {"id": draw.randrange(10**9), "title": words(draw, 5), "body": "\n".join(sentences)}


def numeric(draw: random.Random) -> Record:
    return {f"m{index}": round(draw.uniform(1, 999), 3) if index % 2 else draw.randrange(10**5) for index in range(200)}


def sparse(draw: random.Random) -> Record:
    indexes = sorted(draw.sample(range(60), 8))
    return {f"field_{index}": draw.choice(WORDS) if index % 2 else draw.randrange(10**6) for index in indexes}


def shuffled(draw: random.Random) -> Record:
    return dict(draw.sample(list(mixed(draw).items()), 10))


def nested(draw: random.Random) -> Record:
    address = {"city": draw.choice(WORDS), "geo": {"x": draw.randrange(999), "y": draw.randrange(999)}}
    return {"id": draw.randrange(10**9), "name": words(draw, 2), "address": address, "tags": words(draw, 4).split()}


def foreign(draw: random.Random) -> Record:
    return {"id": draw.randrange(10**9), "name": words(draw, 2, FOREIGN), "text": words(draw, 12, FOREIGN)}


def dumped(draw: random.Random) -> Record:
    lines = (f'{words(draw, 5)} "{draw.choice(WORDS)}" {draw.choice(FOREIGN)}' for _ in range(draw.randrange(1, 5)))
    return {"id": draw.randrange(10**9), "name": words(draw, 2), "text": "\n".join(lines), "tags": [words(draw, 1)]}


COMPACT: dict[str, Any] = {"separators": (",", ":"), "ensure_ascii": False}
SHAPES: dict[str, tuple[Callable[[random.Random], Record], dict[str, Any]]] = {
    "mixed": (mixed, COMPACT),
    "long-text": (long_text, COMPACT),
    "numeric-200": (numeric, COMPACT),
    "sparse": (sparse, COMPACT),
    "shuffled": (shuffled, COMPACT),
    "nested": (nested, COMPACT),
    "non-ascii": (foreign, COMPACT),
    "escaped": (foreign, {**COMPACT, "ensure_ascii": True}),
    "dumped": (dumped, {}),
    "spaced": (mixed, {}),
}


def write(path: Path, shape: str, seed: int, *, rows: int = 0, megabytes: int = 0) -> Path:
    """Writes so many rows, or about so many megabytes."""
    make, spelling = SHAPES[shape]
    draw, block, size = random.Random(seed), list[bytes](), 0
    while size < BLOCK_BYTES and (not rows or len(block) < rows):
        block.append(json.dumps(make(draw), **spelling).encode() + b"\n")
        size += len(block[-1])
    whole, rest = divmod(rows or len(block) * megabytes * 10**6 // size, len(block))
    with path.open("wb") as file:
        file.writelines([b"".join(block)] * whole + block[:rest])
    return path
