title: An overwrite with no record still activates its version, which empties the table
rules: [BRIDGE-9]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep -v SCHEMA >> got', "{folder}"]
    write_mode: overwrite
    _activate_version: 7
steps:
  - close
expect:
  got:
    json_lines:
      - { type: ACTIVATE_VERSION, stream: faucet, version: 7 }
