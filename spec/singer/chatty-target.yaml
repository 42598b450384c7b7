title: A target that floods stdout and stderr before it reads does not stall the run
rules: [BRIDGE-7]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; seq 50000; seq 50000 >&2; grep -c RECORD > got', "{folder}"]
steps:
  - write_json: { repeat: 5000, text: '{"id":{n}}' }
  - close
expect:
  got: "5000\n"
