boards:
  ring: .../.X./...

tours:
  ring-tour:
    title: Round the <b>ring</b>
    author: Émile "</script>" & co
    year: c. 900
    tags: [holes, a & b]
    board: ring
    moves: a1 c2 a3 b1 c3 a2 c1 b3
  twelve: {title: A dozen, year: 1759, board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}
  rolled: {title: Rolled up, find: {board: 4x5, wrap: cols, closed: true}}
  stray: {title: Zigzag, board: 3x4, moves: a1 b3 c3, broken: true}
  secret: {title: Aardvark, hidden: true, find: {board: 5x6}}

collections:
  strips: {all: {board: 3x7}, counting: numbered}

claims:
  no-loop: {says: No loop., board: 4x4, closed: true, exists: false, proof: row-parity}

puzzles:
  clued: {board: 3x4, start: a1, clues: {5: d2, 12: a2}}
