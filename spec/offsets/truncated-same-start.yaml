title: A truncated file that starts with the old rows again is not taken for grown, if its copy shows otherwise
rules: [OFFSET-5, OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.1: "a\n1\n2\n" }
  # A coarse clock must not make the copy look as old as the file that was read.
  - touch: { in.csv.1: 4000000000 }
  - put: { in.csv: "a\n1\n3\n" }
  - { open: {}, must_refuse: { mentions: [on_rewrite] } }
  - read
  - close
  - open: { on_rewrite: read_all }
  - read: [{ a: "2" }, { a: "1" }, { a: "3" }]
  - close
