title: Long cells are quoted for the configured delimiter, not for the comma
rules: [QUOTE-1, QUOTE-5, ROW-3]
config: { delimiter: 59 }
steps:
  - write_json:
      - ['{"a":"', { repeat: 100, text: x }, ";", { repeat: 100, text: x }, '",']
      - ['"b":"', { repeat: 100, text: x }, ",", { repeat: 100, text: x }, '"}']
  - close
expect:
  out.csv:
    - "a;b\n"
    - ['"', { repeat: 100, text: x }, ";", { repeat: 100, text: x }, '";']
    - [{ repeat: 100, text: x }, ",", { repeat: 100, text: x }, "\n"]
