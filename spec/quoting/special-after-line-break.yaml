title: Quotes on a cell's later lines are doubled too
rules: [QUOTE-1]
steps:
  - write:
      - { id: 1, t: "p,\"q\"\n\"r\"\r\"s\"" }
  - close
expect:
  out.csv: "id,t\n1,\"p,\"\"q\"\"\n\"\"r\"\"\r\"\"s\"\"\"\n"
