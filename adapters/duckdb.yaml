name: DuckDB
kind: command
command: [python3, "{dir}/dataframes.py", duckdb, "{input}", "{config}"]
version_command: [python3, -c, "import duckdb; print(duckdb.__version__)"]
options: COPY (FROM read_json(format = newline_delimited)) TO
features: [delimiter, no_headers, gzip, zstd, exact_numbers]
