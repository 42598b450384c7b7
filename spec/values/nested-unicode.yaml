# CELL-6 gives the first form. The others are tolerated: they are compact JSON of the same value.
title: Text beyond ASCII survives in a nested value
rules: [CELL-6]
steps:
  - write:
      - { id: 1, m: { "\u00E9": "\u20AC\U0001F600" } }
  - close
expect:
  out.csv:
    one_of:
      - "id,m\n1,\"{\"\"\u00E9\"\":\"\"\u20AC\U0001F600\"\"}\"\n"
      - ["id,m\n", '1,"{""\u00e9"":""\u20ac\ud83d\ude00""}"', "\n"]
      - ["id,m\n", '1,"{""\u00E9"":""\u20AC\uD83D\uDE00""}"', "\n"]
