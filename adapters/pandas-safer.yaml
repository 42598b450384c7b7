name: pandas (safer)
kind: python
function: pandas_writer.py:write_safely
version_command: [python3, -c, "from importlib.metadata import version; print(version('pandas'))"]
options: DataFrame(records, dtype=object).to_csv(index=False, quoting=QUOTE_ALL)
features: [delimiter, no_headers, append, gzip]
