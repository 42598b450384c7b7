title: A target that starts again after a flush gets the schema again
rules: [BRIDGE-3, BRIDGE-4]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - close
expect:
  got:
    json_lines:
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 1 } }
      - { type: SCHEMA, stream: faucet, key_properties: [], schema: { type: object, properties: { id: { type: [integer, "null"] } } } }
      - { type: RECORD, stream: faucet, record: { id: 2 } }
