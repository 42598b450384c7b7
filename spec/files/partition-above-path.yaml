title: A folder that `path` itself names is no column
rules: [LIST-9]
config: { source: file, path: "dt=1", recursive: true }
existing:
  dt=1/k=2/p.csv: "a\n1\n"
steps:
  - read: [{ a: "1", k: "2" }]
  - close
