name: Polars
kind: python
function: polars_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('polars'))"]
options: scan_ndjson().sink_csv()
features: [delimiter, no_headers]
