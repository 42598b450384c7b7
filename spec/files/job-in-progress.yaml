title: A job's unfinished work and notes are not read, even under a fixed format
rules: [LIST-4]
config: { source: file, path: "in", format: json_lines, recursive: true }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/_temporary/0/b.jsonl: "{\"a\":8}\n"
  in/.spark-staging-1/c.jsonl: "{\"a\":8}\n"
  in/d.jsonl.part: "{\"a\":8}\n"
  in/.a.jsonl.crc: "crc"
  in/_SUCCESS: "{}"
steps:
  - read: [{ a: 1 }]
  - close
