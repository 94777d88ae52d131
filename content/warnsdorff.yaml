format: 1

tours:
  by-the-rule:
    title: From g6, by Warnsdorff’s rule
    notes: Ties go to the first square by file and rank.
    tags: [Warnsdorff]
    warnsdorff: {board: 8x8, start: g6, ties: first}
  rule-stuck:
    title: Warnsdorff’s rule, stuck
    notes: The same rule and the same tie-break, from d1.
    tags: [Warnsdorff]
    warnsdorff: {board: 8x8, start: d1, ties: first}
    broken: true

figures:
  every-squares-exits:
    board: 8x8
    overlays: [degrees]
    caption: The exits of each square on the empty board.
  choice-from-g6:
    board: 8x8
    overlays: [exits]
    at: g6
    caption: The moves from g6, each with its exits on the empty board.
  round-the-edge:
    tour: by-the-rule
    overlays: [path, numbers]
    upto: 24
    caption: The tour from g6 again. It works round the outside, and saves the middle for later.

charts:
  cost-of-backtracking:
    shows: backtracking
    board: 8x8
    cap: 1,000,000
    caption: Nodes to find a tour of 8×8 from each square. Each line up the scale is ten times the work; on the top one the search gave up.
  success-by-size:
    shows: success
    sizes: 8, 16, 24, 32, 40
    caption: One run from every square of each board, with each tie-break.

puzzles:
  six-clues:
    title: Six clues
    asks: Six steps of a tour are given. Fill in the other thirty.
    board: 6x6
    clues: &six-clues {1: b2, 3: b6, 15: a5, 21: c1, 30: f5, 35: e3}

claims:
  six-clues-suffice:
    says: The puzzle has just one solution.
    board: 6x6
    clues: *six-clues
    count: 1
    counting: numbered
  corner-exits:
    says: A knight has two moves from a corner.
    value: exits("8x8", "a1")
    equals: 2
  centre-exits:
    says: A knight has eight moves from the centre.
    value: exits("8x8", "d4")
    equals: 8
  exits-from-g6:
    says: The six squares that g6 reaches have 2, 4, 4, 6, 8 and 8 exits.
    holds: >-
      exits("8x8", "g6") == 6 and
      [exits("8x8", "h8"), exits("8x8", "f8"), exits("8x8", "h4"),
      exits("8x8", "e7"), exits("8x8", "e5"), exits("8x8", "f4")] == [2, 4, 4, 6, 8, 8]
  rule-picks-h8:
    says: From g6 the rule goes to h8, and with these ties it finishes a tour.
    tour: by-the-rule
    holds: is_tour and step(2).name == "h8"
  corner-between-neighbours:
    says: >-
      In every tour of 5×5, the corner a1 is an end, or else comes straight between b3 and c2.
    board: 5x5
    holds: >-
      grid[4][0] in [1, 25] or
      [grid[2][1], grid[3][2]] | sort == [grid[4][0] - 1, grid[4][0] + 1]
  centre-comes-late:
    says: >-
      Every tour that the rule gives from a1 stays out of the central 4×4 for its first twelve moves.
    board: 8x8
    start: a1
    rule: warnsdorff
    holds: (grid[2][2:6] + grid[3][2:6] + grid[4][2:6] + grid[5][2:6]) | min > 13
  stuck-after:
    says: From d1, with ties to the first square, the rule gets stuck after 60 squares.
    tour: rule-stuck
    value: length
    equals: 60
  rule-tours:
    says: Over every start and every tie, the rule gives 7,894,584 tours of the chessboard.
    value: warnsdorff("8x8").tours
    equals: 7894584
  rule-closed:
    says: Of the rule’s tours of the chessboard, 1,188,384 are closed.
    value: warnsdorff("8x8").closed
    equals: 1188384
  rule-dead-ends:
    says: The rule has 761,520 dead ends on the chessboard.
    value: warnsdorff("8x8").dead_ends
    equals: 761520
  shortest-dead-end:
    says: The shortest of the rule’s dead ends on the chessboard has 40 squares.
    value: warnsdorff("8x8").stuck | map(attribute="length") | min
    equals: 40
  rule-success:
    says: >-
      With the start and every tie chosen uniformly at random, the rule finishes a tour of the
      chessboard with probability 0.979074.
    value: warnsdorff("8x8").success
    equals: 0.979074
  rule-tours-a1:
    says: From a1 the rule gives 137,300 tours.
    value: warnsdorff("8x8", start="a1").tours
    equals: 137300
  rule-dead-ends-a1:
    says: From a1 the rule has 6,804 dead ends.
    value: warnsdorff("8x8", start="a1").dead_ends
    equals: 6804
  rule-tours-6x6:
    says: The rule gives 1,984 tours of 6×6.
    value: warnsdorff("6x6").tours
    equals: 1984
  rule-closed-6x6:
    says: Of the rule’s tours of 6×6, 360 are closed.
    value: warnsdorff("6x6").closed
    equals: 360
  rule-dead-ends-6x6:
    says: The rule has 192 dead ends on 6×6.
    value: warnsdorff("6x6").dead_ends
    equals: 192
  rule-success-6x6:
    says: On 6×6 the rule succeeds with probability 0.971788.
    value: warnsdorff("6x6").success
    equals: 0.971788
  two-of-one-colour:
    says: When the rule fails on the chessboard, it can leave just two squares, both of one colour.
    holds: >-
      warnsdorff("8x8").stuck | selectattr("length", "eq", 62) | rejectattr("dark_left", "eq", 1)
      | list | length > 0
    expect: refuted
  two-left:
    says: On the chessboard, 256,128 of the rule’s dead ends leave exactly two squares.
    value: warnsdorff("8x8").stuck | selectattr("length", "eq", 62) | map(attribute="count") | sum
    equals: 256128
