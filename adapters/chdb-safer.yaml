name: chdb (safer)
kind: python
function: chdb_writer.py:write_safely
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('chdb'))"]
options: JSONExtractKeys over every row for the names, then every column read as Nullable(String)
features: [delimiter, no_headers, gzip, zstd]
dialect: { "null": '\N' }
