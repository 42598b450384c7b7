title: The schema is sent again when an integer field takes a decimal
rules: [BRIDGE-3]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 1.5 }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 1 } }
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [number, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 1.5 } }
