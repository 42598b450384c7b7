title: A run with no record empties a symlink's target and keeps the link and the permissions
rules: [REPLACE-4, REPLACE-2]
existing:
  real.csv: { text: "id\n9\n", mode: "640" }
  out.csv: { symlink: real.csv }
steps:
  - close
expect:
  real.csv: { text: "", mode: "640" }
  out.csv: { symlink: real.csv }
