title: Folders named `key=value` are columns
rules: [LIST-9]
config: { source: file, path: "in", recursive: true }
existing:
  in/year=2024/city=S%C3%A3o%20Paulo%2F1/p.jsonl: "{\"a\":1}\n"
  in/year=2025/city=__HIVE_DEFAULT_PARTITION__/p.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 1, year: 2024, city: "S\u00e3o Paulo/1" }, { a: 2, year: 2025, city: null }]
  - close
