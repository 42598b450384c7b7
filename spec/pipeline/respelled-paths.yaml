title: A path that is spelled another way keeps its bookmark
rules: [PIPE-8, PIPE-4]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/data", incremental: { by: mtime } } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  data/1.csv: "a\n1\n"
steps:
  - run
  - close
  - put: { data/1.csv: null, data/2.csv: "a\n2\n" }
  - open:
      pipeline:
        source: { type: file, config: { path: "{folder}/data/", incremental: { by: mtime } } }
        sink: { type: csv, config: { path: "{folder}/./out.csv" } }
        state: { type: file, config: { path: "{folder}/state" } }
  - run
  - close
expect:
  out.csv: "a\n1\n2\n"
