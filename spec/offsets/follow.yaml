title: A followed file gives its rows as it appears and grows
rules: [OFFSET-2]
config: { source: csv, offsets: true, follow: true, poll_interval_ms: 200 }
steps:
  - put: { in.csv: "a\n1\n" }
  - read_some: [{ a: "1" }]
  - put: { in.csv: "a\n1\n2\n3" }
  - read_some: [{ a: "2" }]
  - put: { in.csv: "a\n1\n2\n33\n" }
  - read_some: [{ a: "33" }]
  - abort
