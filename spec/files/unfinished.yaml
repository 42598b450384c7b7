title: A sink's staged files are not read, even under a fixed format
rules: [LIST-4]
config: { source: file, path: "in", format: json_lines, recursive: true }
needs: [sidecars]
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/.b.jsonl.sinkspec-new: "{\"a\":8}\n"
  in/c.jsonl.faucet-tmp: "{\"a\":8}\n"
  in/.faucet-overwrite-d/d.jsonl: "{\"a\":8}\n"
steps:
  - read: [{ a: 1 }]
  - close
