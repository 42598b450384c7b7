title: An overwrite with no record still activates its version, and sends no empty schema
rules: [BRIDGE-9, BRIDGE-3]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    write_mode: overwrite
    _activate_version: 7
steps:
  - close
expect:
  got:
    json_lines:
      - { type: ACTIVATE_VERSION, stream: faucet, version: 7 }
