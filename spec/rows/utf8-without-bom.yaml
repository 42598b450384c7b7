title: Text beyond ASCII is UTF-8 with no byte order mark, even where Latin-1 could hold it
rules: [ROW-2, CELL-2]
steps:
  - write:
      - { city: "Z\u00FCrich", name: "Ren\u00E9e \u00FF" }
  - close
expect:
  out.csv: ["city,name\nZ", { hex: "c3 bc" }, "rich,Ren", { hex: "c3 a9" }, "e ", { hex: "c3 bf" }, "\n"]
