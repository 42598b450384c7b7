title: Under upsert the key is announced, and a batch with a null key is refused whole
rules: [BRIDGE-8]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    write_mode: upsert
    key: [id]
steps:
  - write: [{ id: 1 }, { id: null }]
    error: { mentions: [id] }
  - write: [{ id: 2 }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [id], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 2 } }
