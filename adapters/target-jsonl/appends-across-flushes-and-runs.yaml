title: The real target-jsonl ends up with each record once, across a flush, a wider schema and a second run
rules: [BRIDGE-2, BRIDGE-3, BRIDGE-4]
config:
  singer:
    target_command: target-jsonl
    stream: orders
    write_mode: append
    target_config: { destination_path: "{folder}", do_timestamp_file: false }
steps:
  - write: [{ id: 1, note: "a, \"b\"\né" }]
  - flush
  - check: { orders.jsonl: { json_lines: [{ id: 1, note: "a, \"b\"\né" }] } }
  - write: [{ id: 2, tags: [x] }]
  - close
  - open: {}
  - write: [{ id: 3 }]
  - close
expect:
  orders.jsonl:
    json_lines: [{ id: 1, note: "a, \"b\"\né" }, { id: 2, tags: [x] }, { id: 3 }]
