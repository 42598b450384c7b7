title: The target reads its config from a file that only its owner can read
rules: [BRIDGE-1]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat "$2" > got; ls -l "$2" | cut -c 1-10 > mode; cat > /dev/null', "{folder}"]
    target_config: { token: s3cret, deep: { n: 1 } }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got:
    json_lines:
      - { token: s3cret, deep: { n: 1 } }
  mode: "-rw-------\n"
