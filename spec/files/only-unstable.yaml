title: So is one whose files have all just changed
rules: [LIST-7]
config: { source: file, path: "in", stable_for_secs: 3600 }
must_refuse: { mentions: ["stable_for_secs"] }
existing:
  in/a.jsonl: "{\"a\":1}\n"
steps:
  - read
  - close
