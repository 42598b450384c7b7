title: Half of a surrogate pair is refused, not replaced
rules: [CELL-2]
must_refuse: true
steps:
  - write_json: '{"a":"x\ud800y"}'
  - close
