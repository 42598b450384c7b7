name: pandas
kind: python
function: pandas_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('pandas'))"]
options: read_json(lines=True).to_csv(index=False), appending with mode "a" and no header
features: [delimiter, no_headers, append, gzip]
