title: A Delta table is refused, since its files hold deleted rows too
rules: [LIST-9]
config: { source: file, path: "in" }
must_refuse: { mentions: ["Delta"] }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/_delta_log/0.json: "{}"
steps:
  - read
  - close
