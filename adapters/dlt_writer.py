"""dlt's filesystem destination, writing CSV as its manual shows it."""

import tempfile
from typing import Any

import dlt


def write(records: list[Any], path: str, config: dict[str, Any]) -> None:
    # The pipeline's working files are no part of the output. It restores its schema from the destination.
    with tempfile.TemporaryDirectory() as working:
        pipeline = dlt.pipeline(
            "sinkspec", pipelines_dir=working, destination=dlt.destinations.filesystem(path), dataset_name="data"
        )
        disposition: Any = "append" if config["append"] else "replace"
        pipeline.run(records, table_name="records", loader_file_format="csv", write_disposition=disposition)
