title: A first batch with no field is refused, since its schema would have no properties
rules: [BRIDGE-3]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
steps:
  - write: [{}]
    error: { mentions: [schema] }
  - write: [{}, { id: 1 }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: {} }
      - { type: RECORD, stream: faucet, record: { id: 1 } }
