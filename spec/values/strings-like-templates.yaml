title: Format codes, placeholders and markup are not expanded or escaped
rules: [CELL-2]
steps:
  - write:
      - { a: "%s %d 100%%", b: "{0} {{x}} ${a}" }
      - { a: "$1 $& $$", b: "<b>&amp;</b> %20" }
  - close
expect:
  out.csv: "a,b\n%s %d 100%%,{0} {{x}} ${a}\n$1 $& $$,<b>&amp;</b> %20\n"
