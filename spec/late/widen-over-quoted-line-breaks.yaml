title: Padding goes at the end of each row, never at a line break inside quotes
rules: [LATE-5, QUOTE-1]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: "one\ntwo", b: "x\r\ny" }, { a: "say \"hi\"\n", b: "p,q\r" }]
  - flush
  - write: [{ a: "\n\n", b: "\"" }]
  - write: [{ c: "new\nline" }]
  - close
expect:
  out.csv:
    - "a,b,c\n"
    - "\"one\ntwo\",\"x\r\ny\",\n"
    - "\"say \"\"hi\"\"\n\",\"p,q\r\",\n"
    - "\"\n\n\",\"\"\"\",\n"
    - ",,\"new\nline\"\n"
