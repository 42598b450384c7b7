title: An echoed STATE confirms a flush, and one target serves the whole run
rules: [BRIDGE-5]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; echo start >> starts; while read -r line; do case $line in *STATE*) line=${line#*value?:}; echo "${line%?}";; *RECORD*) echo "$line" >> got;; esac; done', "{folder}"]
    flush_on: state
steps:
  - write: [{ id: 1 }]
  - flush
  - check: { got: { json_lines: [{ type: RECORD, stream: faucet, record: { id: 1 } }] } }
  - write: [{ id: 2 }]
  - flush
  - close
expect:
  starts: "start\n"
  got:
    json_lines:
      - { type: RECORD, stream: faucet, record: { id: 1 } }
      - { type: RECORD, stream: faucet, record: { id: 2 } }
