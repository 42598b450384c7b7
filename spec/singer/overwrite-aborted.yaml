title: An aborted overwrite activates nothing
rules: [BRIDGE-9]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep -v SCHEMA >> got', "{folder}"]
    write_mode: overwrite
    _activate_version: 7
steps:
  - write: [{ id: 1 }]
  - flush
  - abort
expect:
  got:
    json_lines:
      - { type: RECORD, stream: faucet, record: { id: 1 }, version: 7 }
