title: A given schema is sent once, as it is, whatever the records hold
rules: [BRIDGE-3]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    schema: { type: object, properties: { id: { type: string } } }
    key_properties: [id]
steps:
  - write: [{ id: 1 }]
  - write: [{ other: x }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [id], schema: { type: object, properties: { id: { type: string } } } }
      - { type: RECORD, stream: faucet, record: { id: 1 } }
      - { type: RECORD, stream: faucet, record: { other: x } }
