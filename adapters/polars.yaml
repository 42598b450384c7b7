name: Polars
kind: command
command: [python3, "{dir}/dataframes.py", polars, "{input}", "{config}"]
version_command: [python3, -c, "import polars; print(polars.__version__)"]
options: scan_ndjson().sink_csv()
features: [delimiter, no_headers, exact_numbers]
