title: The topic, the partition and the time are filled in
rules: [ROLL-4]
config: { path: out, rolling: { topic: cpu, partition: 7, file_name_pattern: "m-${partition}-${topic}-${timestamp}.csv" } }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/m-7-cpu-[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9].csv": { parts: ["id\n1\n"] }
