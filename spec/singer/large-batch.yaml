title: A batch far larger than a pipe holds arrives whole
rules: [BRIDGE-2]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; grep -c RECORD > got', "{folder}"]
steps:
  - write_json: { repeat: 20000, text: '{"id":{n}}' }
  - close
expect:
  got: "20000\n"
