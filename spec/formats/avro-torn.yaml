title: An Avro file that is cut inside a block is refused
rules: [FORMAT-8]
config: { source: file, path: "in.avro" }
needs: [avro]
must_refuse: { mentions: ["in.avro"] }
# Written by fastavro 1.16, less its last 3 bytes.
existing:
  in.avro: 
    hex: |
      4f626a0104146176726f2e636f646563086e756c6c166176726f2e736368656d6194017b2274797065223a20227265636f7264222c20226e
      616d65223a202272222c20226669656c6473223a205b7b226e616d65223a202261222c202274797065223a20226c6f6e67227d5d7d003031
      323334353637383961626364656602020230313233343536373839616263
steps:
  - read
  - close
