title: Fifty widenings in one run keep every row aligned
rules: [LATE-4]
config: { on_unknown_field: widen }
steps:
  - repeat: 50
    steps:
      - write_json: '{"id":{n},"k{n}":null}'
  - close
expect:
  out.csv: [id, { repeat: 50, text: ",k{n}" }, "\n", { repeat: 50, text: ["{n}", { repeat: 50, as: i, text: "," }, "\n"] }]
