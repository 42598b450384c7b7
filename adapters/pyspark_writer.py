"""PySpark as its manual shows it, and with the settings that lose least."""

from typing import Any

from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .getOrCreate()
)


def write(source: str, path: str, config: dict[str, Any]) -> None:
    save(spark.read.json(source), path, config)


def write_safely(source: str, path: str, config: dict[str, Any]) -> None:
    frame = spark.read.json(source, primitivesAsString=True, mode="FAILFAST")
    save(frame, path, config, ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False, quoteAll=True)


def save(frame: Any, path: str, config: dict[str, Any], **options: Any) -> None:
    mode = "append" if config["append"] else "overwrite"
    frame.write.csv(path, mode=mode, header=config["write_headers"], sep=config["delimiter"], **options)
