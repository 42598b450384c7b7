name: DuckDB (safer)
kind: python
function: duckdb_writer.py:write_safely
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('duckdb'))"]
options: read_json(sample_size=-1) for the names, then with every column VARCHAR; write_csv(quoting="all")
features: [delimiter, no_headers, gzip, zstd]
