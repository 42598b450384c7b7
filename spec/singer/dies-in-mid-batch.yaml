title: A target that dies during a large batch fails that write and all later calls
rules: [BRIDGE-6]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; read -r line; exit 1', "{folder}"]
steps:
  - write_json: { repeat: 20000, text: '{"id":{n}}' }
    error: true
  - write: [{ id: 2 }]
    error: true
  - do: close
    error: true
