title: An overwrite whose records were not confirmed activates nothing
rules: [BRIDGE-9, BRIDGE-6]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep -v SCHEMA >> got; exit 1', "{folder}"]
    write_mode: overwrite
    _activate_version: 7
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: true
  - do: close
    error: true
expect:
  got:
    json_lines:
      - { type: RECORD, stream: faucet, record: { id: 1 }, version: 7 }
