title: Escapes in a JSON string are decoded once, surrogate pairs included
rules: [CELL-2]
steps:
  - write_json: |
      {"a":"\u0041\/\u00e9\u20AC","b":"\ud83d\ude00"}
      {"a":"p\tq\b\f","b":"\\n\\u0041"}
  - close
expect:
  out.csv: "a,b\nA/\u00E9\u20AC,\U0001F600\np\tq\b\f,\\n\\u0041\n"
