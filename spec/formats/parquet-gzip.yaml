title: A compressed Parquet file gives every row group, and is held to the size limit
rules: [FORMAT-5, LIMIT-1]
config: { source: file, path: "in.parquet.gz" }
needs: [parquet, gzip]
# Written by pyarrow 27, in three row groups, then gzip.
existing:
  in.parquet.gz: 
    hex: |
      1f8b08000000000002030b700c32146511551055f101520c420c0c02368c0c10c004a545d944b944b96240f2402c00562703146761646466
      42d7cc0cd5c442a4660151111f5126b0660e1956344d407120466862626464021a23a963ca20c1569c9c919a9b280a12506592604c6410e3
      92b4919451639001aa3065601390040a8a3289b188958955a979a87168ea805d01d4c000349389c146934d520dec50a00a16350eb12a069c
      da0f31aa35311230a08911bb094c626962596a6b98d4fee0300114d04035200562590c1a0a05894585a5a925bac90505ba894545f9e50a65
      a945c599f9790a46e67a067a069232a0c0e000c6530030fa00ca19ce3ec3010000
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }, { a: 5 }]
  - close
  - { open: { max_object_bytes: 400 }, must_refuse: { mentions: [in.parquet.gz, max_object_bytes] } }
  - try_read
  - close
