title: Values are placed by key in columns past the 256th
rules: [COL-3]
steps:
  - write_json: ['{', { repeat: 299, from: 100, text: '"c{n}":1,' }, '"c399":1}', '{"c399":"z","c356":"m","c100":"a"}']
  - close
expect:
  out.csv: [{ repeat: 299, from: 100, text: "c{n}," }, "c399\n", { repeat: 299, text: "1," }, "1\na", { repeat: 256, text: "," }, m, { repeat: 43, text: "," }, "z\n"]
