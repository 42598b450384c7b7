title: A row past the limit is refused, in a file that may be larger
rules: [SAVED-5]
config: { source: csv, max_object_bytes: 10 }
must_refuse: { mentions: ["in.csv", "line 52", "max_object_bytes"] }
existing:
  in.csv: ["a\n", { repeat: 50, text: "123456\n" }, "12345678901\n"]
steps:
  - try_read
  - close
