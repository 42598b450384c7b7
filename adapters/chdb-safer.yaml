name: chdb (safer)
kind: python
function: chdb_writer.py:write_safely
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('chdb'))"]
options: input_format_try_infer_dates, _datetimes, json_try_infer_named_tuples_from_objects and skip_unknown_fields all 0; every row read for the schema
features: [delimiter, no_headers, gzip, zstd]
dialect: { "null": '\N' }
