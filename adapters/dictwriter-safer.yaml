name: csv.DictWriter (safer)
kind: python
class: dictwriter_writer.py:SaferWriter
version_command: [python3, -c, "import platform; print(platform.python_version())"]
options: fieldnames from the file's header or the whole first batch, quoting=QUOTE_ALL
features: [delimiter, no_headers, append, flush]
