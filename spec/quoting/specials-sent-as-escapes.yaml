title: Special characters need quoting when the JSON spells them as Unicode escapes
rules: [QUOTE-1]
steps:
  - write_json: |
      {"a":"p\u002cq","b":"r\u0022s","c":"t\u000au","d":"v\u000Dw"}
  - close
expect:
  out.csv: "a,b,c,d\n\"p,q\",\"r\"\"s\",\"t\nu\",\"v\rw\"\n"
