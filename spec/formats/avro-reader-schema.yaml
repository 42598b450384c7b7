title: A reader schema leaves fields out and gives defaults, and may not narrow a number
rules: [FORMAT-5, FORMAT-6]
config: { source: file, path: "in.avro", avro: { schema: { type: record, name: r, fields: [{ name: a, type: string }, { name: n, type: int, default: 7 }] } } }
needs: [avro]
# Written by fastavro 1.16, with the fields a, c (a long) and b.
existing:
  in.avro: 
    hex: |
      4f626a0104146176726f2e636f646563086e756c6c166176726f2e736368656d6198027b2274797065223a20227265636f7264222c20226e
      616d65223a202272222c20226669656c6473223a205b7b226e616d65223a202261222c202274797065223a2022737472696e67227d2c207b
      226e616d65223a202263222c202274797065223a20226c6f6e67227d2c207b226e616d65223a202262222c202274797065223a2022737472
      696e67227d5d7d003031323334353637383961626364656602140231808080808040027830313233343536373839616263646566
steps:
  - read: [{ a: "1", n: 7 }]
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: c, type: int }] } } }
    must_refuse: { mentions: [in.avro] }
  - read
  - close
