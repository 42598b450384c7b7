name: csv.DictWriter
kind: python
class: dictwriter_writer.py:Writer
version_command: [python3, -c, "import platform; print(platform.python_version())"]
options: fieldnames from the first record, appending with mode "a"
features: [delimiter, no_headers, append, flush]
