title: A failed run with no state appends nothing, so it can be repeated
rules: [PIPE-3]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv", append: true } }
must_refuse: true
existing:
  in.csv: ["a\n", { repeat: 2500, text: "{n}\n" }, "x,y\n"]
  out.csv: "a\n0\n"
steps:
  - run
  - close
