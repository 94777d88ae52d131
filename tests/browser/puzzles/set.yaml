boards:
  ring: .../.X./...

claims:
  no-loop: {board: 4x4, closed: true, exists: false}
  dozen: {board: 3x4, count: 16, counting: numbered}
  secret: {board: 5x5, count: 1728, counting: numbered, hidden: true}

puzzles:
  clued: {board: 3x4, start: a1, clues: {5: d2, 12: a2}}
  late-clue: {board: 3x4, clues: {5: d2}}
  plain: {board: 3x4}
  loop: {board: ring, closed: true}
  must-close: {board: 3x4, closed: true}
  must-not-close: {board: ring, closed: false}
  clashing: {board: ring, start: a1, clues: {1: c2}}
  symmetric: {board: 3x4, symmetry: half-turn}
  magic: {board: 3x4, magic: semi}
  linked: {board: 3x4, links: a1-b3}
  filtered: {board: 3x4, where: 'start == "b2"'}
  greedy: {board: 5x5, rule: warnsdorff, allow_stuck: true}
  large: {board: 31x31}
  exists: {claim: no-loop}
  how-many: {claim: dozen}
  withheld: {claim: secret}
  last-part: {board: ring}
  two-parts: {parts: [exists, how-many, last-part], worked: true}
