name: pyarrow
kind: python
function: pyarrow_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('pyarrow'))"]
options: csv.write_csv(json.read_json())
features: [delimiter, no_headers]
