name: chdb
kind: python
function: chdb_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('chdb'))"]
options: INSERT INTO FUNCTION file(CSVWithNames) SELECT * FROM file(JSONEachRow)
features: [delimiter, no_headers, gzip, zstd]
dialect: { "null": '\N' }
