title: A given schema with no properties is refused
rules: [BRIDGE-3]
must_refuse: { mentions: [properties] }
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    schema: { type: object }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: null
