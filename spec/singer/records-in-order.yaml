title: Records arrive in order and unchanged, on the configured stream
rules: [BRIDGE-2]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep RECORD >> got', "{folder}"]
    stream: orders
steps:
  - write: [{ id: 1, t: "a\nb\"é" }, { id: 9007199254740993 }]
  - write: [{ o: { k: [1, null] } }]
  - close
expect:
  got:
    json_lines:
      - { type: RECORD, stream: orders, record: { id: 1, t: "a\nb\"é" } }
      - { type: RECORD, stream: orders, record: { id: 9007199254740993 } }
      - { type: RECORD, stream: orders, record: { o: { k: [1, null] } } }
