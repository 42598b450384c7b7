title: A reader schema changes no value, in a union or out of one
rules: [FORMAT-6, FORMAT-5]
config: { source: file, path: "in.avro", avro: { schema: { type: record, name: r, fields: [{ name: price, type: ["null", { type: bytes, logicalType: decimal, precision: 9, scale: 3 }] }] } } }
needs: [avro]
# Written by fastavro 1.16: a nullable decimal, double and timestamp in milliseconds, and the long 2^53 + 1.
existing:
  in.avro:
    hex: |
      4f626a0104146176726f2e636f646563086e756c6c166176726f2e736368656d61fe047b2274797065223a20227265636f7264222c20226e
      616d65223a202272222c20226669656c6473223a205b7b226e616d65223a20227072696365222c202274797065223a205b226e756c6c222c
      207b2274797065223a20226279746573222c20226c6f676963616c54797065223a2022646563696d616c222c2022707265636973696f6e22
      3a20392c20227363616c65223a20327d5d7d2c207b226e616d65223a202272617465222c202274797065223a205b226e756c6c222c202264
      6f75626c65225d7d2c207b226e616d65223a20226174222c202274797065223a205b226e756c6c222c207b2274797065223a20226c6f6e67
      222c20226c6f676963616c54797065223a202274696d657374616d702d6d696c6c6973227d5d7d2c207b226e616d65223a2022626967222c
      202274797065223a20226c6f6e67227d5d7d00303132333435363738396162636465660230020402d50212954637dd9abf3f02d00f828080
      808080802030313233343536373839616263646566
steps:
  - read: [{ price: "7.250" }]
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: at, type: ["null", { type: long, logicalType: timestamp-micros }] }] } } }
  - read: [{ at: "1970-01-01T00:00:01Z" }]
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: ratio, aliases: [rate], type: ["null", double], default: null }] } } }
  - read: [{ ratio: 0.123456789012 }]
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: price, type: ["null", { type: bytes, logicalType: decimal, precision: 9, scale: 1 }] }] } } }
    must_refuse: { mentions: ["in.avro", "price"] }
  - try_read
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: rate, type: ["null", float] }] } } }
    must_refuse: { mentions: ["in.avro", "rate"] }
  - try_read
  - close
  - open: { avro: { schema: { type: record, name: r, fields: [{ name: big, type: double }] } } }
    must_refuse: { mentions: ["in.avro", "big"] }
  - try_read
  - close
