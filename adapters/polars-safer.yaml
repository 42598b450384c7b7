name: Polars (safer)
kind: python
function: polars_writer.py:write_safely
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('polars'))"]
options: scan_ndjson(infer_schema_length=None).sink_csv(quote_style="always")
features: [delimiter, no_headers]
