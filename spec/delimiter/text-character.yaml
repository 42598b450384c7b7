title: A delimiter can be given as one ASCII character
rules: [DELIM-3, DELIM-1]
needs: [config_validation]
config: { delimiter: ";" }
steps:
  - write:
      - { a: "p;q", b: r }
  - close
expect:
  out.csv: "a;b\n\"p;q\";r\n"
