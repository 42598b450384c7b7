title: Two relative symlinks across folders are followed to a file that keeps its permissions
rules: [REPLACE-4, FLUSH-2]
config: { path: links/out.csv }
existing:
  data/real.csv: { text: "id\n9\n", mode: "640" }
  data/latest.csv: { symlink: real.csv }
  links/out.csv: { symlink: ../data/latest.csv }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - close
expect:
  data/real.csv: { text: "id\n1\n2\n", mode: "640" }
  data/latest.csv: { symlink: real.csv }
  links/out.csv: { symlink: ../data/latest.csv }
