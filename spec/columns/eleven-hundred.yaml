title: With 1,100 columns, full and sparse records are placed by key
rules: [ROW-3, COL-3, CELL-1]
steps:
  - write_json:
      - ["{", { repeat: 1099, from: 1001, text: '"c{n}":{n},' }, '"z":1}']
      - '{"z":2,"c1300":3,"c1065":4}'
  - close
expect:
  out.csv:
    - [{ repeat: 1099, from: 1001, text: "c{n}," }, "z\n"]
    - [{ repeat: 1099, from: 1001, text: "{n}," }, "1\n"]
    - [{ repeat: 64, text: "," }, "4", { repeat: 235, text: "," }, "3", { repeat: 800, text: "," }, "2\n"]
