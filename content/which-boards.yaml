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
      A board with sides $m \le n$ has a closed tour unless both sides are odd; or $m$ is 1, 2 or 4;
      or $m$ is 3 and $n$ is 4, 6 or 8.
    source: Allen J. Schwenk, Mathematics Magazine 64, 1991
    board: MxN
    closed: true
    exists: true
    except:
      - {m: "1, 3, ...", n: "1, 3, ..."}
      - {m: [1, 2, 4]}
      - {m: 3, n: [6, 8]}
    transposed: true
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
  any-tour:
    says: >-
      A board of more than one square has a tour unless a side is 1 or 2, or it is 3×3, 3×5, 3×6 or
      4×4, either way round.
    source: >-
      P. Cull and J. De Curtins, Fibonacci Quarterly 16, 1978; G. L. Chia and Siew-Hui Ong, Discrete
      Applied Mathematics 150, 2005
    board: MxN
    exists: true
    except:
      - {m: [1, 2], n: "2.."}
      - {m: 3, n: [3, 5, 6]}
      - {m: 4, n: 4}
    transposed: true
  missing-corner:
    says: >-
      Without one corner, a board has a closed tour exactly when both sides are odd and at least 3,
      and it is not 3×3, 3×5 or 3×7, either way round.
    source: For three rows, A. Miller and D. Farnsworth, Open Journal of Discrete Mathematics 3, 2013
    board: MxN
    holes: a1
    closed: true
    exists: true
    except:
      - {m: "2, 4, ..."}
      - {m: 1}
      - {m: 3, n: [3, 5, 7]}
    transposed: true
  cylinders:
    says: >-
      A cylinder has a closed tour unless it has one row; or two or four rows and an even number of
      columns; or only two squares.
    source: John J. Watkins, Across the Board, 2004
    board: MxN
    wrap: cols
    closed: true
    exists: true
    except:
      - {m: 1}
      - {m: [2, 4], n: "2, 4, ..."}
      - {m: 2, n: 1}
  torus:
    says: Every torus of at least three squares has a closed tour.
    source: Watkins and Hoenigman, Mathematics Magazine 70, 1997
    board: MxN
    wrap: both
    closed: true
    exists: true
    except:
      - {m: 1, n: [1, 2]}
    transposed: true
  giraffe:
    says: A giraffe has a closed tour whenever both sides are even and at least 10.
    board: MxN
    piece: giraffe
    m: 10, 12, ...
    n: 10, 12, ...
    closed: true
    exists: true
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
