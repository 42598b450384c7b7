title: One special character after 70,000 plain ones still needs quoting
rules: [QUOTE-1, ROW-3]
steps:
  - write_json:
      - ['{"a":"', { repeat: 70000, text: x }, ',","b":"', { repeat: 70000, text: x }, '\""}']
      - ['{"a":"', { repeat: 70000, text: x }, '\n","b":"', { repeat: 70000, text: x }, '\r"}']
  - close
expect:
  out.csv:
    - "a,b\n"
    - ['"', { repeat: 70000, text: x }, ',","', { repeat: 70000, text: x }, "\"\"\"\n"]
    - ['"', { repeat: 70000, text: x }, "\n\",\"", { repeat: 70000, text: x }, "\r\"\n"]
