title: In a one-column file a space or zero is not empty, and a comma still needs quoting
rules: [QUOTE-5, QUOTE-1]
steps:
  - write: [{ w: " " }, { w: "0" }, { w: "p,q" }]
  - close
expect:
  out.csv: "w\n \n0\n\"p,q\"\n"
