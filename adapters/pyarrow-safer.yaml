name: pyarrow (safer)
kind: python
function: pyarrow_writer.py:write_safely
version_command: [python3, -c, "from importlib.metadata import version; print(version('pyarrow'))"]
options: csv.write_csv(Table.from_struct_array(array(records)))
features: [delimiter, no_headers]
