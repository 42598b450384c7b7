title: The schema is sent again before a batch with a new field, and not before others
rules: [BRIDGE-3]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }]
  - write: [{ id: 3 }, { t: x }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 1 } }
      - { type: RECORD, stream: faucet, record: { id: 2 } }
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] }, t: { type: [string, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 3 } }
      - { type: RECORD, stream: faucet, record: { t: x } }
