title: Upsert without a key is refused
rules: [BRIDGE-8]
must_refuse: { mentions: [key] }
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    write_mode: upsert
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: null
