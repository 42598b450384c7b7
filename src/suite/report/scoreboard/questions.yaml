# The scoreboard's tables and their rows. question.rs gives the meaning of each key, and docs/scoreboard.md the method.

- title: Writers
  questions:
    - ask: Keeps late fields?
      means: A field that first appears in a later record or batch
      asked_by:
        - { rules: [COL-1], with: [uneven-batch, large-batch] }
        - { rules: [ROW-1], with: [uneven-batch] }
        - { rules: [LATE-4, LATE-5, LATE-6], without: [append, feff, refused-batch] }
      lost_in:
        - { kinds: [missing-column], with: [uneven-batch, late-field], without: [append, unusual-name] }
      warning_is_a_drop_without: widen

    - ask: Keeps long numbers?
      means: Integers above 2^53, and numbers with more digits than a double holds
      asked_by:
        - { rules: [CELL-4, CELL-5], with: [big-integer, long-number], without: [nested] }
      lost_in:
        # Under other rules, such as those of a full disk, a value is damaged for where it stands, not for what it is.
        - rules: &plain [CELL, COL, QUOTE, ROW]
          kinds: &value [changed-value, lost-value, like-null]
          values: [big-integer, long-number]
          not_values: [nested]

    - ask: Keeps ordinary numbers?
      means: Integers, and decimals that a double holds
      asked_by:
        - { rules: [CELL-4], not_rules: [CELL-3], without: [big-integer, long-number] }
      lost_in:
        - { rules: *plain, kinds: *value, values: [number], not_values: [big-integer, long-number, text, nested] }

    - ask: Keeps nested values?
      means: Arrays and objects, as JSON or flattened into columns
      asked_by:
        - { rules: [CELL-6] }
      lost_in:
        - { kinds: [not-json] }
        - { rules: *plain, kinds: *value, values: [nested] }

    - ask: Keeps null, true and false apart?
      means: None of them reads back as another value
      asked_by:
        - { rules: [CELL-1, CELL-3, CELL-7], not_rules: [CELL-4] }
      lost_in:
        - { kinds: [like-null, like-boolean] }
        - { rules: *plain, kinds: *value, values: ["null", boolean], not_values: [text, number], not_rules: [CELL-4] }

    - ask: Keeps text that looks like a date?
      means: Dates, times and timestamps stay as they were written
      asked_by:
        - { rules: [CELL-2], not_rules: &mixed [CELL-4, CELL-6], with: [date-like] }
      lost_in:
        - { rules: *plain, kinds: *value, values: [date-like], not_rules: *mixed }

    - ask: Keeps text that looks like a number?
      means: Codes such as 007 or 1e3 stay text
      asked_by:
        - { rules: [CELL-2], not_rules: *mixed, with: [number-like], without: [date-like] }
      lost_in:
        - { rules: *plain, kinds: *value, values: [number-like], not_values: [padded], not_rules: *mixed }

    - ask: Keeps other text?
      means: Outer spaces, backslashes, control characters, any script, and words such as NULL
      asked_by:
        - { rules: [CELL-2], not_rules: *mixed, without: [date-like, number-like] }
      lost_in:
        - rules: [CELL, QUOTE, ROW]
          not_rules: *mixed
          without: [date-like]
          kinds: *value
          values: [text]
          not_values: [date-like, number-like, feff, needs-quotes]

    - ask: Keeps a column of mixed types?
      means: Text in one record, and a number or a nested value in the next
      asked_by:
        - { rules: [CELL-2, CELL-3], also_rules: [CELL-4] }

    - ask: Quotes what needs it?
      means: Commas, quotes and line breaks in a cell or a name
      asked_by:
        - { rules: [QUOTE-1, QUOTE-2], not_rules: [QUOTE-3], without: [other-delimiter] }
      lost_in:
        - rules: [CELL, COL, QUOTE, ROW]
          kinds: [ragged-row, stray-quote, open-quote]
          values: [needs-quotes]
          without: [other-delimiter, appends-to-rows, late-field, uneven-batch]

    - ask: Takes any delimiter?
      means: A value that holds it is quoted, even a number, and one that cannot work is refused
      asked_by:
        - { rules: [DELIM], without: [nested, carriage-return, empty-record] }
        - { rules: [QUOTE-1, QUOTE-2], with: [other-delimiter], without: [nested, carriage-return, empty-record] }
      refusing_is_right: true
      words: { kept: "yes" }

    - ask: Keeps empty rows?
      means: A row whose only cell is empty must not become a blank line, which readers skip
      asked_by:
        - { rules: [QUOTE-1, QUOTE-3], also_rules: [QUOTE-3] }
        - { rules: [ROW-1, DELIM], with: [empty-record], without: [uneven-batch] }

    - ask: Keeps a leading U+FEFF?
      means: At the start of a file it needs quotes, or readers drop it as a byte order mark
      asked_by:
        - { rules: [QUOTE-4] }
        - { rules: [LATE], with: [feff] }

    - ask: Keeps column names?
      means: Names that differ only in case or spacing, hold dots, or are empty
      asked_by:
        - { rules: [COL-5] }
        - { rules: [QUOTE-2], with: [empty-name] }

    - ask: Appends safely?
      means: Old rows stay, new values land under their names, and a damaged file is refused
      asked_by:
        - { rules: [APPEND] }
        - { rules: [LATE], with: [appends-to-rows] }
      refusing_is_right: true
      words: { kept: "yes" }

    - ask: Reports a failed write?
      means: Whichever write the disk fails or cuts short, a call fails or the data is whole
      asked_by:
        - { rules: [FAULT-7], needs_mishap: true }
      refusing_is_right: true
      words: { kept: "yes", lost: "no" }

    - ask: Survives a power cut?
      means: What it confirmed is on the disk
      asked_by:
        - { rules: [POWER], needs_mishap: true }
      promise: durable
      words: { kept: "yes", partly: on ext4, refused: promised and lost, lost: promised and lost }
      partly_if_broken: [POWER-4]

    - ask: Keeps everything else?
      means: Every loss that no other row accounts for
      takes_the_rest: true

- title: Readers
  rules: [READ, SAVED, OFFSET, CLEAR, FORMAT, LIMIT, LIST, HTTP, SEAL, SFTP]
  questions:
    - ask: Reads clean CSV?
      means: Quoted cells, any line ending, compressed files
      asked_by:
        - { rules: [READ] }
      refusing_is_right: true

    - ask: Reads CSV as people save it?
      means: A byte order mark, UTF-16, a title above the header, a quote that never closes
      asked_by:
        - { rules: [SAVED] }
      refusing_is_right: true

    - ask: Keeps the values of other formats?
      means: JSON, XML, Excel, Avro, ORC and Parquet
      asked_by:
        - { rules: [FORMAT-2, FORMAT-3, FORMAT-4, FORMAT-5, FORMAT-6] }
      refusing_is_right: true

    - ask: Notices a damaged file?
      means: One that is cut off, corrupt or tampered with fails the run
      asked_by:
        - { rules: [FORMAT-8, HTTP-3, SEAL-2, SFTP-5] }
      refusing_is_right: true
      words: { kept: "yes" }

    - ask: Resumes where it stopped?
      means: After a bookmark, each new row and file is read once
      asked_by:
        - { rules: [OFFSET, LIST-5, LIST-6, LIST-8] }
      refusing_is_right: true
      words: { kept: "yes" }

    - ask: Keeps everything else?
      means: Every loss that no other row accounts for
      takes_the_rest: true
