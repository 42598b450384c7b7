title: The config file of a start that has ended is gone
rules: [BRIDGE-12]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; if [ ! -e path ]; then echo "$2" > path; else [ -e "$(cat path)" ] || echo gone > got; rm path; fi; cat > /dev/null', "{folder}"]
    target_config: { token: s3cret }
steps:
  - write: [{ id: 1 }]
  - close
  - open: {}
  - write: [{ id: 2 }]
  - close
expect:
  got: "gone\n"
