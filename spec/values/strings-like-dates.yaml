title: Strings that look like dates and times are not rewritten
rules: [CELL-2]
steps:
  - write:
      - { day: "2024-02-29", local: "03/04/2024", time: "09:05" }
      - { day: "2024-1-5", local: "12/31/1999", time: "23:59:59.500" }
  - close
expect:
  out.csv: "day,local,time\n2024-02-29,03/04/2024,09:05\n2024-1-5,12/31/1999,23:59:59.500\n"
