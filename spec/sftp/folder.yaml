title: A folder's matching files are read in order, through links and not into folders
rules: [SFTP-2]
config: { source: sftp, path: "in", glob: "?.jsonl*" }
existing:
  in/b.jsonl: "{\"a\":2}\n"
  in/a.jsonl: "{\"a\":1}\n"
  in/c.jsonl: { symlink: ../far }
  far: "{\"a\":3}\n"
  in/d.txt: x
  in/e.jsonl/f.jsonl: "{\"a\":9}\n"
  in/.g.jsonl.sinkspec-new: "{\"a\":9}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }]
  - close
