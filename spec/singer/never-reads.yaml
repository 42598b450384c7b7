title: A target that takes no input fails the blocked write at the timeout
rules: [BRIDGE-7]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; sleep 60', "{folder}"]
    flush_timeout_secs: 0.1
steps:
  - write_json: { repeat: 20000, text: '{"id":{n}}' }
    error: true
  - abort
