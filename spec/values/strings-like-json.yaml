title: A string that holds JSON is neither compacted nor encoded again
rules: [CELL-2, QUOTE-1]
steps:
  - write:
      - { id: 1, t: '{ "k": 1.0 }' }
      - { id: 2, t: "[ 1 ]" }
      - { id: 3, t: "{}" }
  - close
expect:
  out.csv: |
    id,t
    1,"{ ""k"": 1.0 }"
    2,[ 1 ]
    3,{}
