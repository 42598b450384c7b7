name: DuckDB
kind: python
function: duckdb_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('duckdb'))"]
options: read_json(format="newline_delimited").write_csv()
features: [delimiter, no_headers, gzip, zstd]
