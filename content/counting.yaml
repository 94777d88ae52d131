format: 1

figures:
  two-halves:
    tour: al-adli
    as: halves
    caption: Al-Adli’s tour, cut as the counter would cut it.

claims:
  loops-6x6:
    says: The 6×6 board has 9,862 closed tours, if neither start nor direction matters.
    board: 6x6
    closed: true
    count: 9,862
    counting: undirected
  loops-6x6-numbered: {board: 6x6, closed: true, count: "710,064", counting: numbered}
  loops-6x6-directed: {board: 6x6, closed: true, count: "19,724", counting: directed}
  loops-6x6-distinct: {board: 6x6, closed: true, count: "1,245", counting: distinct}
  tours-6x6-numbered: {board: 6x6, count: "6,637,920", counting: numbered}
  tours-6x6-directed: {board: 6x6, count: "6,637,920", counting: directed}
  tours-6x6-undirected: {board: 6x6, count: "3,318,960", counting: undirected}
  tours-6x6-distinct: {board: 6x6, count: "414,870", counting: distinct}
  unclosed-6x6: {board: 6x6, closed: false, count: "5,927,856", counting: numbered}

  kraitchik-3x8:
    says: The 3×8 board has 376 tours, not counting reversals.
    source: M. Kraitchik, 1942
    board: 3x8
    count: 376
    counting: undirected
    expect: refuted
  loops-on-three-rows:
    says: Closed tours of three rows multiply about tenfold with every two columns.
    source: OEIS A070030
    board: 3xN
    closed: true
    counting: undirected
    count: {10: 16, 12: 176, 14: 1536, 20: 1448416, 32: 1227776129152, 44: 1042616896632882688}
  three-rows-for-ever:
    says: For each even length from 46 on, the number of closed tours of three rows follows from those for the 21 even lengths before it.
    source: Donald Knuth and Noam Elkies
    board: 3xN
    closed: true
    counting: undirected
    n: 46, 48, ...
    recurrence:
      gap: 2
      coefficients: [6, 64, -200, -1000, 3016, 3488, -24256, 23776, 104168, -203408, -184704, 443392,
        14336, -151296, 145920, -263424, 317440, 36864, -966656, 573440, 131072]
  loops-on-six-rows:
    says: On six rows, one more column is enough to multiply them by dozens.
    source: OEIS A175881
    board: 6xN
    closed: true
    counting: undirected
    count: {5: 8, 6: 9862, 7: 1067638, 8: 55488142, 9: 3374967940, 10: 239187240144}

  loops-8x8:
    says: The chessboard has 13,267,364,410,532 closed tours.
    source: Brendan McKay, 1997
    board: 8x8
    closed: true
    count: 13,267,364,410,532
    counting: undirected
    slow: true
  loops-8x8-directed: {value: 2 * value("loops-8x8"), equals: "26,534,728,821,064"}
  years-to-list:
    says: At a million a minute, listing them takes over 25 years.
    value: value("loops-8x8") // (1000000 * 60 * 24 * 365)
    equals: 25
  loops-8x8-in-1995:
    says: The chessboard has 33,439,123,484,294 closed tours.
    source: Martin Löbbing and Ingo Wegener, 1995
    board: 8x8
    closed: true
    count: 33,439,123,484,294
    counting: undirected
    slow: true
    expect: refuted

  no-mirror-loops-8x8:
    {board: 8x8, closed: true, symmetry: mirror, count: 0, counting: undirected}
  no-quarter-turn-loops-8x8:
    {board: 8x8, closed: true, symmetry: quarter-turn, count: 0, counting: undirected}
  half-turn-loops-6x6: {board: 6x6, closed: true, symmetry: half-turn, count: 78, counting: undirected}
  half-turn-loops-8x8:
    says: Of the closed tours, 2,432,932 look the same after a half-turn.
    board: 8x8
    closed: true
    symmetry: half-turn
    count: 2,432,932
    counting: undirected
  half-turn-loops-distinct:
    {board: 8x8, closed: true, symmetry: half-turn, count: "608,233", counting: distinct}
  not-a-multiple-of-four: {value: 33439123484294 % 4, equals: 2}
  loops-8x8-distinct:
    says: Up to rotation and reflection, there are 1,658,420,855,433 closed tours.
    value: (value("loops-8x8") + value("half-turn-loops-8x8")) // 8
    equals: 1,658,420,855,433

  tours-8x8:
    says: The chessboard has 19,591,828,170,979,904 numbered tours, closed or not.
    source: Alex Chernov, 2014; OEIS A165134
    board: 8x8
    count: 19,591,828,170,979,904
    counting: numbered
    slow: true
    shards: 64
    time_limit: 20m
