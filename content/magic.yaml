format: 1

collections:
  number-pairs:
    all: {board: 8x8, pairs: 49/81, magic: semi}
    counting: distinct
    notes: Semi-magic, and each upright domino adds up to 49 or 81. Found by search.
    tags: [magic, number pairs]
  semi-magic:
    all: {board: 8x8, magic: semi}
    counting: distinct
    slow: true
    shards: 64
    title: Semi-magic tour
    notes: >-
      One of the 140 semi-magic tours of the chessboard. Mackay, Meyrignac and Stertenbrink completed
      the list in 2003, and this book’s search found it again.
    tags: [magic, all semi-magic]

claims:
  beverley-sums:
    says: Every row and column of Beverley’s tour adds up to 260, but its diagonals give 282 and 210.
    tour: beverley
    holds: (row_sums + col_sums) | unique | list == [260] and diagonals | sort == [210, 282]
  jaenisch-sums:
    says: Jaenisch’s tour is closed and semi-magic, with diagonals of 348 and 168.
    tour: jaenisch
    holds: closed and "semi" in magic and diagonals | sort == [168, 348]
  two-chains-is-no-tour:
    says: This square is fully magic, and is not a tour.
    tour: two-chains
    holds: '"full" in magic and not is_tour'
  sixteen-is-magic:
    says: On 16×16 there is a fully magic closed tour.
    tour: magic-16x16
    closed: true
    magic: full
    fits: true
  no-odd-magic:
    says: No odd square board beyond 1×1 has a semi-magic tour.
    board: NxN
    n: 3, 5, ...
    magic: semi
    exists: false
    proof: line-parity
  no-magic-6x6:
    says: The 6×6 board has no semi-magic tour.
    board: 6x6
    magic: semi
    exists: false
    proof: search
  magic-rows-6x6: {board: 6x6, magic: rows, count: 352, counting: numbered}
  symmetric-magic:
    says: Sixteen distinct loops of the chessboard have half-turn symmetry and a semi-magic numbering.
    board: 8x8
    closed: true
    symmetry: half-turn
    magic: semi
    count: 16
    counting: distinct
  symmetric-magic-numbered:
    {board: 8x8, closed: true, symmetry: half-turn, magic: semi, count: 272, counting: numbered}
  all-magic-8x8:
    says: The chessboard has 140 distinct semi-magic tours.
    source: The search of Mackay, Meyrignac and Stertenbrink, 2003
    board: 8x8
    magic: semi
    count: 140
    counting: distinct
    slow: true
  all-magic-numbered: {board: 8x8, magic: semi, count: 2240, counting: numbered, slow: true}
  none-fully-magic:
    says: No semi-magic tour of the chessboard is fully magic.
    source: The search of Mackay, Meyrignac and Stertenbrink, 2003
    board: 8x8
    magic: semi
    holds: '"full" not in magic'
    slow: true
  all-steps: {value: "range(1, 65) | sum", equals: 2080}
  quadrant-share: {value: value("all-steps") // 4, equals: 520}
  quadrant-line-share: {value: value("quadrant-share") // 4, equals: 130}
  no-pairs-65:
    says: No tour of the chessboard has 65 on every domino.
    board: 8x8
    pairs: 65
    exists: false
  paired-tours: {board: 8x8, pairs: 49/81, count: 79400, counting: numbered}
  paired-magic-numbered: {board: 8x8, pairs: 49/81, magic: semi, count: 120, counting: numbered}
  paired-magic:
    says: Exactly fifteen distinct tours with 49/81 pairs are semi-magic.
    source: Dan Thomasson, 2001, for the number
    board: 8x8
    pairs: 49/81
    magic: semi
    count: 15
    counting: distinct
  paired-images:
    says: Each of them has sixteen images, by rotation, reflection and reversal.
    board: 8x8
    pairs: 49/81
    magic: semi
    holds: images == 16
  paired-copies: {value: value("paired-magic") * 16, equals: 240}
  paired-quadrants: {board: 8x8, pairs: 49/81, magic: quadrants, count: 4, counting: distinct}
  beverley-is-paired:
    says: Beverley’s tour has 49/81 pairs, and 130 in every row and column of every quadrant.
    tour: beverley
    pairs: 49/81
    magic: quadrants
    fits: true
  paired-by-fours:
    says: Fourteen distinct semi-magic tours with 49/81 pairs can start with four steps in each quadrant in turn.
    board: 8x8
    pairs: 49/81
    magic: semi
    where: >-
      squares[:4] | map(attribute="quadrant") | unique | list | length == 1
      and squares[4:8] | map(attribute="quadrant") | unique | list | length == 1
      and squares[8:12] | map(attribute="quadrant") | unique | list | length == 1
      and squares[12:16] | map(attribute="quadrant") | unique | list | length == 1
      and squares[:16] | map(attribute="quadrant") | unique | list | length == 4
    count: 14
    counting: distinct

figures:
  beverley-with-sums:
    tour: beverley
    overlays: [path, numbers, sums]
    caption: William Beverley’s tour of 1848, with the sums of its lines.
  two-chains-with-sums:
    tour: two-chains
    overlays: [path, numbers, sums]
    caption: Every line gives 260, but the step from 32 to 33 is no knight’s move.
  beverley-pairs:
    tour: beverley
    overlays: [numbers, pairs]
    caption: Beverley’s tour again. Each upright domino adds up to 49 or 81.
  first-sixteen:
    tour: beverley
    overlays: [path, numbers, quadrants]
    steps: 1..16
    caption: Beverley’s first sixteen steps go round the board, four to a quadrant. In the whole tour, each quadrant adds up to 520.
