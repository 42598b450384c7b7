title: A folder of only empty files is an error
rules: [LIST-7]
config: { source: file, path: "in" }
must_refuse: true
existing:
  in/a.jsonl: ""
  in/b.csv: "﻿"
steps:
  - read
  - close
