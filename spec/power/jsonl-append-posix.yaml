title: A power cut in an append to JSON Lines leaves the next run only whole lines, under POSIX
rules: [POWER-4]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl", append: true } }
existing:
  in.csv: "id,t\n1,row-1\n"
  out.jsonl: "{\"id\":\"0\",\"t\":\"row-0\"}\n"
steps:
  # With no bookmark, the next run adds the record whether or not this one did.
  - { open: {}, power_cut: posix }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.jsonl:
    one_of:
      - "{\"id\":\"0\",\"t\":\"row-0\"}\n{\"id\":\"1\",\"t\":\"row-1\"}\n"
      - "{\"id\":\"0\",\"t\":\"row-0\"}\n{\"id\":\"1\",\"t\":\"row-1\"}\n{\"id\":\"1\",\"t\":\"row-1\"}\n"
