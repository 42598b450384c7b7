title: Apostrophes, other files' delimiters and the rest of ASCII punctuation need no quoting
rules: [QUOTE-5]
steps:
  - write:
      - { a: "it's", b: "'p'", c: "q;r|s\tt" }
      - { a: "!#$%&()*+-./", b: ":<=>?@", c: "[]^_`{}~" }
  - close
expect:
  out.csv: "a,b,c\nit's,'p',q;r|s\tt\n!#$%&()*+-./,:<=>?@,[]^_`{}~\n"
