"""Python's `csv.DictWriter` as it is commonly used, and with the settings that lose least."""

import csv
from typing import Any


class Writer:
    """The first record gives the columns."""

    def __init__(self, path: str, config: dict[str, Any]) -> None:
        self.config = config
        self.file = open(path, "a" if config["append"] else "w", newline="", encoding="utf-8")
        self.rows: csv.DictWriter[str] | None = None

    def make_writer(self, records: list[Any]) -> "csv.DictWriter[str]":
        return csv.DictWriter(self.file, list(records[0]), delimiter=self.config["delimiter"])

    def write(self, records: list[Any]) -> None:
        if not records:
            return
        if self.rows is None:
            self.rows = self.make_writer(records)
            if self.config["write_headers"] and self.file.tell() == 0:
                self.rows.writeheader()
        self.rows.writerows(records)

    def flush(self) -> None:
        self.file.flush()

    def close(self) -> None:
        self.file.close()


class SaferWriter(Writer):
    """The columns are those of the file's header, or else every key of the first batch."""

    def make_writer(self, records: list[Any]) -> "csv.DictWriter[str]":
        delimiter = self.config["delimiter"]
        names = list(dict.fromkeys(key for record in records for key in record))
        if self.config["write_headers"]:
            with open(self.file.name, newline="", encoding="utf-8-sig") as old:
                names = next(csv.reader(old, delimiter=delimiter), names)
        return csv.DictWriter(self.file, names, delimiter=delimiter, quoting=csv.QUOTE_ALL)
