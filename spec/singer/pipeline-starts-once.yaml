title: Bookmarks do not restart a target that empties its output as it starts, and the topic names its stream
rules: [BRIDGE-13, BRIDGE-14]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", topic: orders, checkpoint_records: 1 } }
    sink:
      type: singer
      config:
        target_command: [sh, -c, 'cd "$0"; grep -v SCHEMA > got', "{folder}"]
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - run
  - close
expect:
  got:
    json_lines:
      - { type: RECORD, stream: orders, record: { a: "1" } }
      - { type: RECORD, stream: orders, record: { a: "2" } }
