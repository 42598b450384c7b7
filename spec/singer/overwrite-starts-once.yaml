title: A target that empties its output as it starts gets the records and the activation in one start
rules: [BRIDGE-9]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep -v SCHEMA > got', "{folder}"]
    write_mode: overwrite
    _activate_version: 7
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got:
    json_lines:
      - { type: RECORD, stream: faucet, record: { id: 1 }, version: 7 }
      - { type: ACTIVATE_VERSION, stream: faucet, version: 7 }
