title: An Avro file that is cut inside the count of a block is refused
rules: [FORMAT-8]
config: { source: file, path: "in.avro" }
needs: [avro]
must_refuse: { mentions: ["in.avro"] }
# Written by fastavro 1.16, then the first byte of a larger block.
existing:
  in.avro: 
    hex: |
      4f626a0104146176726f2e636f646563086e756c6c166176726f2e736368656d6194017b2274797065223a20227265636f7264222c20226e
      616d65223a202272222c20226669656c6473223a205b7b226e616d65223a202261222c202274797065223a20226c6f6e67227d5d7d003031
      32333435363738396162636465660202023031323334353637383961626364656680
steps:
  - read
  - close
