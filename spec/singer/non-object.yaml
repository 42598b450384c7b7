title: A batch with a non-object sends nothing, and the run goes on
rules: [BRIDGE-2]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep RECORD >> got', "{folder}"]
steps:
  - write: [{ id: 1 }, 7]
    error: true
  - write: [{ id: 2 }]
  - close
expect:
  got:
    json_lines:
      - { type: RECORD, stream: faucet, record: { id: 2 } }
