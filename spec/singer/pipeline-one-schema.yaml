title: A field that comes late is in the run's only SCHEMA
rules: [BRIDGE-15]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in.jsonl", batch_size: 1 } }
    sink:
      type: singer
      config:
        target_command: [sh, -c, 'cd "$0"; cat > got', "{folder}"]
        stream: orders
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":1.5,\"b\":\"x\"}\n"
steps:
  - run
  - close
expect:
  got:
    json_lines:
      - type: SCHEMA
        stream: orders
        schema: { type: object, properties: { a: { type: [number, "null"] }, b: { type: [string, "null"] } } }
        key_properties: []
      - { type: RECORD, stream: orders, record: { a: 1 } }
      - { type: RECORD, stream: orders, record: { a: 1.5, b: x } }
