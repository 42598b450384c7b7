name: sinkspec convert
kind: command
command:
  - sinkspec
  - convert
  - "-"
  - "{output}"
  - --set=allow_empty=true
  - --delimiter={delimiter_byte}
  - --compression={compression}
  - { when: append, args: [--append] }
  - { when: no_headers, args: [--no-headers] }
  - { when: spreadsheet, args: [--spreadsheet] }
features: [delimiter, no_headers, append, widen, gzip, zstd, exact_numbers, spreadsheet, atomic_replace, crash_recovery]
