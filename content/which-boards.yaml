format: 1

boards:
  courtyard: |
    X......X
    ........
    ........
    ...XX...
    ...XX...
    ........
    ........
    X......X

tours:
  closed-8x8:
    title: A closed tour of the chessboard
    notes: Found by the solver.
    find: {board: 8x8, closed: true, start: a1}
  courtyard-tour:
    title: Round a courtyard
    tags: [holes]
    find: {board: courtyard, closed: true}
  cylinder-tour:
    title: Four rows, rolled up
    tags: [cylinder]
    find: {board: 4x5, wrap: cols, closed: true}
  fiveleaper-tour:
    title: A fiveleaper’s loop
    tags: [other pieces]
    find: {board: 8x8, piece: fiveleaper, closed: true}

claims:
  schwenk:
    says: >-
      A board with sides m ≤ n has a closed tour unless both sides are odd; or m is 1, 2 or 4; or m
      is 3 and n is 4, 6 or 8.
    source: Allen Schwenk, 1991
    cited: true
  odd-squares:
    says: No square board with an odd side has a closed tour.
    board: NxN
    n: 1, 3, ...
    closed: true
    exists: false
    proof: colour
  no-closed-two-rows:
    says: No board of two rows has a closed tour.
    board: 2xN
    closed: true
    exists: false
  no-closed-3x6:
    says: The 3×6 board has no closed tour.
    board: 3x6
    closed: true
    exists: false
  no-closed-3x8:
    says: The 3×8 board has no closed tour.
    board: 3x8
    closed: true
    exists: false
  euler-on-three-rows:
    says: No board of three rows has a closed tour.
    source: A remark of Leonhard Euler’s
    board: 3xN
    closed: true
    exists: false
    expect: refuted
  closed-three-rows:
    says: Three rows have a closed tour exactly when the length is even and at least 10.
    board: 3xN
    closed: true
    exists: false
    except: 10, 12, ...
    proof: search
  closed-five-rows:
    says: Five rows have a closed tour exactly when the length is even and at least 6.
    board: 5xN
    closed: true
    exists: false
    except: 6, 8, ...
    proof: search
  tours-three-rows:
    says: Three rows have a tour when the length is 4, or at least 7.
    board: 3xN
    exists: true
    except: 1, 2, 3, 5, 6
    proof: search
  tours-five-rows:
    says: Five rows have a tour when the length is at least 4.
    board: 5xN
    exists: true
    except: 1, 2, 3
    proof: search
  corner-to-corner:
    says: No tour of the chessboard runs from one corner to the opposite one.
    board: 8x8
    start: a1
    end: h8
    exists: false
  starts-5x5:
    says: On 5×5 a tour can start on any dark square, and on no light one.
    board: 5x5
    start_count: 13
  from-corner-5x5: {board: 5x5, start: a1, count: 304, counting: numbered}
  from-centre-5x5: {board: 5x5, start: c3, count: 64, counting: numbered}
  from-edge-5x5: {board: 5x5, start: c1, count: 56, counting: numbered}
  from-diagonal-5x5: {board: 5x5, start: b2, count: 56, counting: numbered}
  starts-6x6: {board: 6x6, start_count: 36}
  starts-3x7:
    says: On 3×7 a tour can start on every dark square but the centre.
    board: 3x7
    start_count: 10
  centre-3x7:
    says: The centre of 3×7 has the right colour, and still no tour starts there.
    board: 3x7
    start: d2
    exists: false
  squares-8x8: {board: 8x8, longest: 64}
  closed-starts-8x8: {board: 8x8, closed: true, start_count: 64}
  camel-8x8:
    says: A camel cannot tour the chessboard.
    board: 8x8
    piece: camel
    exists: false
