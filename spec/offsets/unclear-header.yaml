title: A first row that could be a new header or data is refused
rules: [OFFSET-6]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\nann,rome\n"
steps:
  - read: [{ a: "ann", b: "rome" }]
  - close
  - put: { in.csv: "bo,oslo\ncy,bern\n" }
  - { open: {}, must_refuse: { mentions: ["in.csv", "on_rewrite"] } }
  - read
  - close
  - open: { on_rewrite: read_rest }
  - read: [{ a: "bo", b: "oslo" }, { a: "cy", b: "bern" }]
  - close
