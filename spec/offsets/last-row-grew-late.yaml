title: A last row that grows after it was given is refused, and never comes as a fragment
rules: [OFFSET-4]
config: { source: csv, offsets: true, settle_secs: 0 }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n1\n23\n" }
  - { open: {}, must_refuse: { mentions: ["in.csv", "on_rewrite"] } }
  - read
  - close
  - open: { on_rewrite: read_all }
  - read: [{ a: "23" }]
  - close
