title: Strings that look like booleans keep their case and spelling
rules: [CELL-2]
steps:
  - write:
      - { a: "True", b: "yes" }
      - { a: "FALSE", b: "no" }
      - { a: "true", b: "off" }
      - { a: "False", b: "T" }
  - close
expect:
  out.csv: "a,b\nTrue,yes\nFALSE,no\ntrue,off\nFalse,T\n"
