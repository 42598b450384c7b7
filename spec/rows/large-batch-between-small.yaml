title: A batch larger than any buffer does not overtake the small one before it
rules: [ROW-3, ROW-1]
steps:
  - write: [{ id: 0, t: first }]
  - write_json: { repeat: 1200, text: ['{"id":{n},"t":"', { repeat: 100, as: i, text: abcdefghij }, '"}'] }
  - write: [{ id: 1201, t: last }]
  - close
expect:
  out.csv:
    - "id,t\n0,first\n"
    - { repeat: 1200, text: ["{n},", { repeat: 100, as: i, text: abcdefghij }, "\n"] }
    - "1201,last\n"
