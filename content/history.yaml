format: 1

tours:
  al-adli:
    title: Al-Adli’s loop
    author: al-Adli ar-Rumi
    year: c. 840
    source: D. E. Knuth, The Art of Computer Programming, pre-fascicle 8A
    board: 8x8
    moves: >-
      h8 g6 f8 h7 g5 e6 d8 b7 a5 c6 b8 a6 c5 b3 a1 c2 b4 a2 c1 d3 e1 f3 d4 e2 g1 h3 f4 g2 h4 f5 e7
      d5 c3 a4 b2 c4 a3 b1 d2 e4 f6 g8 h6 g4 h2 f1 e3 d1 f2 h1 g3 h5 g7 e8 d6 c8 a7 b5 c7 a8 b6 d7
      e5 f7
  rudrata:
    title: Rudrata’s half board
    author: Rudrata (the same tour is in Vedanta Desika, 1313)
    year: c. 815
    source: Kavyalankara, as decoded at gssmurthy.blogspot.com
    board: 4x8
    moves: >-
      a4 c3 e4 g3 h1 f2 d1 b2 c4 e3 g4 h2 f1 d2 b1 a3 c2 a1 b3 d4 e2 g1 h3 f4 g2 h4 f3 e1 d3 b4 a2
      c1
  ratnakara:
    title: Ratnakara’s half board
    author: Ratnakara
    year: c. 830
    source: D. E. Knuth, The Art of Computer Programming, pre-fascicle 8A
    board: 4x8
    moves: >-
      e1 c2 a1 b3 d4 f3 h4 g2 f4 d3 b4 a2 c1 e2 g1 h3 f2 h1 g3 e4 d2 b1 a3 c4 b2 a4 c3 d1 e3 g4 h2
      f1
  someshvara:
    title: Someshvara’s tour
    author: Someshvara III
    year: c. 1130
    source: D. E. Knuth, The Art of Computer Programming, pre-fascicle 8A
    board: 8x8
    moves: >-
      a1 c2 e1 g2 h4 g6 h8 f7 d6 e8 c7 a8 b6 a4 b2 d1 f2 h1 g3 h5 g7 f5 e7 c8 a7 b5 a3 b1 d2 f1 h2
      g4 h6 g8 f6 h7 f8 d7 b8 a6 b4 a2 c1 e2 g1 h3 g5 e6 f4 d3 c5 e4 c3 d5 e3 c4 e5 c6 d8 b7 a5 b3
      d4 f3
  de-moivre:
    title: De Moivre’s tour
    author: Abraham de Moivre
    year: c. 1700
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      h8 g6 h4 g2 e1 c2 a1 b3 a5 b7 d8 f7 h6 g4 h2 f1 d2 b1 a3 b5 a7 c8 e7 g8 f6 h5 g3 h1 f2 d1 b2
      a4 b6 a8 c7 e8 g7 e6 f8 h7 g5 h3 g1 e2 c1 a2 b4 a6 b8 d7 c5 d3 f4 d5 c3 e4 d6 c4 e3 f5 d4 c6
      e5 f3
  euler-closed:
    title: Euler’s loop
    author: Leonhard Euler
    year: 1759
    source: Gouraud, Phreno-Mnemotechny (1845), as quoted at users.erols.com/jbirch
    board: 8x8
    moves: >-
      a8 c7 e8 g7 h5 g3 h1 f2 d1 b2 c4 a3 b5 a7 c8 e7 g8 h6 g4 h2 f1 e3 f5 d6 e4 f6 d5 f4 e6 d4 c6
      a5 b7 d8 f7 h8 g6 h4 g2 e1 c2 a1 b3 c1 e2 g1 h3 g5 h7 f8 d7 b8 a6 b4 a2 c3 b1 d2 f3 e5 d3 c5
      a4 b6
  euler-half-boards:
    title: Euler’s half boards
    author: Leonhard Euler
    year: 1759
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      d4 b3 a1 c2 e1 d3 b4 a2 c1 e2 g1 h3 f4 g2 h4 f3 h2 g4 e3 d1 b2 a4 c3 e4 f2 h1 g3 f1 d2 b1 a3
      c4 e5 g6 h8 f7 d8 e6 g5 h7 f8 d7 b8 a6 c5 b7 a5 c6 a7 b5 d6 e8 g7 h5 f6 d5 c7 a8 b6 c8 e7 g8
      h6 f5
  euler-symmetric:
    title: Euler’s symmetric loop
    author: Leonhard Euler
    year: 1759
    source: OEIS A226697
    board: 8x8
    moves: >-
      a4 b2 d1 f2 h1 g3 e4 c3 b1 d2 f1 h2 g4 e3 c4 a3 c2 a1 b3 d4 f3 h4 g2 e1 d3 b4 a2 c1 e2 g1 h3
      f4 h5 g7 e8 c7 a8 b6 d5 f6 g8 e7 c8 a7 b5 d6 f5 h6 f7 h8 g6 e5 c6 a5 b7 d8 e6 g5 h7 f8 d7 b8
      a6 c5
  euler-6x6:
    title: Euler’s six by six
    author: Leonhard Euler
    year: 1759
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 6x6
    moves: >-
      a1 c2 e1 f3 e5 c6 a5 c4 a3 b1 d2 f1 e3 f5 d6 b5 c3 e4 f6 d5 b6 a4 b2 d1 f2 d3 f4 e6 c5 a6 b4
      a2 c1 e2 d4 b3
  vandermonde:
    title: Vandermonde’s loop
    author: Alexandre-Théophile Vandermonde
    year: 1771
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      e5 d3 b4 d5 e3 g4 h2 f1 g3 h1 f2 h3 g1 e2 f4 h5 g7 e8 f6 e4 d6 b5 a7 c8 b6 a8 c7 a6 b8 d7 c5
      a4 b2 d1 c3 a2 c1 b3 a1 c2 a3 b1 d2 c4 a5 b7 d8 c6 d4 e6 g5 h7 f8 g6 h8 f7 h6 g8 e7 f5 h4 g2
      e1 f3
  legendre-stuck:
    title: Legendre, stuck
    author: Adrien-Marie Legendre
    year: 1830
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    broken: true
    moves: >-
      a2 c1 b3 a1 c2 e1 f3 e5 g4 h2 f1 g3 h1 f2 h3 f4 h5 f6 g8 h6 f7 h8 g6 h4 f5 g7 e8 d6 c8 e7 d5
      b4 d3 b2 d1 e3 c4 a5 b7 d8 e6 c5 d7 f8 h7 g5 e4 d2 b1 a3 b5 c3 a4 b6 a8 c7 a6 b8 c6 a7
  legendre:
    title: Legendre, mended
    author: Adrien-Marie Legendre
    year: 1830
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      e1 f3 e5 g4 h2 f1 g3 h1 f2 h3 g1 e2 d4 c2 a1 b3 c1 a2 c3 a4 b6 a8 c7 a6 b8 c6 a7 b5 a3 b1 d2
      e4 g5 h7 f8 d7 c5 e6 d8 b7 a5 c4 e3 d1 b2 d3 b4 d5 e7 c8 d6 e8 g7 f5 h4 g6 h8 f7 h6 g8 f6 h5
      f4 g2
  roget:
    title: Roget’s method
    author: Roget’s method, as drawn by Ball
    year: 1840
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      e5 f7 h8 g6 h4 g2 e1 f3 d4 c2 a1 b3 a5 b7 d8 c6 e7 g8 h6 f5 e3 g4 h2 f1 d2 b1 a3 c4 d6 b5 a7
      c8 b6 a8 c7 d5 f6 e8 g7 h5 g3 h1 f2 e4 c3 d1 b2 a4 c5 a6 b8 d7 f8 h7 g5 e6 f4 h3 g1 e2 c1 a2
      b4 d3
  roget-half-boards:
    title: Roget’s half boards
    author: Roget’s method, as drawn by Ball
    year: 1840
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      d4 b3 a1 c2 b4 a2 c1 d3 e1 g2 h4 f3 g1 h3 f4 e2 g3 h1 f2 e4 d2 b1 a3 c4 b2 a4 c3 d1 e3 f1 h2
      g4 e5 g6 h8 f7 g5 h7 f8 e6 d8 b7 a5 c6 b8 a6 c5 d7 b6 a8 c7 d5 e7 g8 h6 f5 g7 h5 f6 e8 d6 c8
      a7 b5
  beverley:
    title: Beverley’s tour
    author: William Beverley
    year: 1848
    source: magictour.free.fr
    board: 8x8
    moves: >-
      a8 c7 b5 d6 e8 g7 h5 f6 e4 g3 h1 f2 d1 b2 c4 a3 c2 a1 b3 d4 e2 g1 h3 f4 e6 g5 h7 f8 d7 b8 a6
      c5 a4 c3 b1 d2 f1 h2 g4 e3 f5 h6 g8 e7 d5 b6 c8 a7 c6 a5 b7 d8 f7 h8 g6 e5 f3 h4 g2 e1 d3 b4
      a2 c1
  jaenisch:
    title: Jaenisch’s loop
    author: Carl Jaenisch
    year: 1862
    source: W. W. Rouse Ball, Mathematical Recreations and Essays
    board: 8x8
    moves: >-
      e8 g7 h5 f6 g4 h2 f1 e3 d1 b2 a4 c3 b5 a7 c8 d6 f7 h8 g6 e5 d7 b8 c6 a5 c4 a3 b1 d2 e4 g3 h1
      f2 d3 c1 a2 b4 a6 c5 b7 d8 e6 f8 h7 g5 h3 f4 g2 e1 c2 a1 b3 d4 e2 g1 f3 h4 f5 h6 g8 e7 d5 b6
      a8 c7
  dudeney-412:
    title: Dudeney’s number 412
    author: printed by H. E. Dudeney
    year: 1917
    source: Amusements in Mathematics, no. 412
    board: 8x8
    moves: >-
      c1 a2 b4 d3 e5 f7 h8 g6 f8 h7 g5 e6 d4 c2 a1 b3 a5 b7 d8 c6 e7 g8 h6 f5 h4 g2 e1 f3 d2 b1 a3
      c4 e3 g4 h2 f1 g3 h1 f2 e4 d6 b5 a7 c8 b6 a8 c7 d5 c3 d1 b2 a4 c5 a6 b8 d7 f6 e8 g7 h5 f4 h3
      g1 e2
  perec:
    title: Perec’s order of chapters
    author: Georges Perec, with the square that the novel omits (step 66) restored
    year: 1978
    source: chapter order of La Vie mode d’emploi
    board: 10x10
    moves: >-
      f5 h4 j5 h6 j7 i9 g10 h8 f9 d10 b9 a7 c6 d8 c10 e9 f7 d6 e4 c3 d1 f2 d3 b2 a4 c5 e6 g7 h5 j6
      i4 j2 h1 g3 e2 f4 h3 g1 i2 j4 i6 g5 h7 j8 i10 g9 e8 f10 g8 i7 j9 h10 i8 j10 h9 f8 e10 c9 a10
      b8 a6 b4 a2 c1 b3 a1 c2 e1 f3 d4 b5 a3 b1 d2 f1 h2 j1 i3 g4 f6 d5 c7 d9 b10 a8 b6 d7 e5 c4 e3
      g2 i1 j3 i5 g6 e7 c8 a9 b7 a5
  search-2003-open:
    title: A tour from the magic search
    author: Mackay, Meyrignac and Stertenbrink
    year: 2003
    source: magictour.free.fr
    board: 8x8
    moves: >-
      a1 c2 e1 g2 h4 g6 h8 f7 d8 b7 a5 b3 c5 d3 f4 e6 c7 a8 b6 d5 e3 f5 e7 g8 h6 g4 h2 f1 d2 b1 a3
      c4 e5 f3 d4 c6 b4 a6 b8 d7 f8 h7 g5 h3 g1 e2 c1 a2 c3 a4 b2 d1 f2 h1 g3 h5 g7 e8 f6 e4 d6 b5
      a7 c8
  search-2003-closed:
    title: A loop from the magic search
    author: Mackay, Meyrignac and Stertenbrink
    year: 2003
    source: magictour.free.fr
    board: 8x8
    moves: >-
      b3 a1 c2 b4 a2 c1 d3 e1 g2 h4 f3 d4 f5 h6 g8 e7 g6 h8 f7 g5 h7 f8 e6 d8 b7 a5 c6 e5 d7 b8 a6
      c5 e4 d6 c8 a7 b5 c3 a4 b2 d1 f2 h1 g3 e2 g1 h3 f4 d5 e3 f1 h2 g4 f6 h5 g7 e8 c7 a8 b6 c4 a3
      b1 d2
  jelliss-2003:
    title: Jelliss’s loop
    author: George Jelliss
    year: 2003
    source: magictour.free.fr
    board: 8x8
    moves: >-
      d5 e3 f1 h2 g4 f6 h5 g7 e8 c7 a8 b6 c4 a3 b1 d2 b3 a1 c2 b4 a2 c1 d3 e1 g2 h4 f3 d4 f5 h6 g8
      e7 g6 h8 f7 g5 h7 f8 e6 d8 b7 a5 c6 e5 d7 b8 a6 c5 e4 d6 c8 a7 b5 c3 a4 b2 d1 f2 h1 g3 e2 g1
      h3 f4
  kumar-4x18:
    title: Kumar’s four by eighteen
    author: Awani Kumar
    year: 2018
    source: arXiv:1802.09340, and OEIS A309271
    board: 4x18
    moves: >-
      a4 b2 d1 c3 e4 g3 h1 f2 g4 i3 j1 l2 m4 k3 l1 n2 p1 r2 q4 o3 n1 p2 r1 q3 o4 m3 k4 j2 i4 h2 f1
      e3 c4 d2 b1 a3 c2 a1 b3 d4 e2 f4 h3 i1 j3 k1 m2 o1 q2 r4 p3 n4 o2 q1 r3 p4 n3 l4 k2 m1 l3 j4
      i2 g1 f3 h4 g2 e1 d3 b4 a2 c1
  magic-16x16:
    title: A fully magic tour
    board: 16x16
    moves: >-
      g5 e6 f4 h3 g1 e2 c1 a2 b4 d3 c5 a6 b8 d7 f8 h7 i9 j11 i13 j15 l16 k14 m13 n15 p16 o14 p12 o10
      m9 n11 l12 k10 j12 l11 k13 i14 j16 l15 n16 p15 o13 m14 n12 p11 o9 m10 k9 i10 h8 g6 h4 g2 e1 f3
      d4 c2 a1 b3 a5 b7 d8 c6 e5 f7 e9 f11 e13 c14 d12 c10 a9 b11 a13 b15 d16 f15 h16 g14 h12 g10
      i11 k12 l14 j13 i15 k16 m15 o16 p14 n13 m11 o12 p10 n9 l10 j9 l8 k6 l4 n3 m5 n7 p8 o6 p4 o2 m1
      k2 i1 j3 i5 j7 h6 f5 e3 g4 h2 f1 d2 b1 a3 c4 d6 b5 a7 c8 e7 g8 i7 k8 m7 o8 p6 n5 m3 o4 p2 n1
      l2 j1 i3 k4 l6 j5 k7 l5 n6 m8 o7 p5 o3 p1 n2 m4 k3 l1 j2 i4 j6 i8 h10 f9 d10 b9 a11 c12 d14
      b13 a15 c16 e15 g16 h14 f13 e11 g12 f10 e12 c11 d9 b10 a12 b14 a16 c15 d13 f14 e16 g15 h13 g11
      h9 g7 h5 g3 h1 f2 d1 b2 a4 b6 a8 c7 d5 c3 e4 f6 e8 g9 e10 c9 a10 b12 d11 c13 a14 b16 d15 f16
      h15 g13 e14 f12 h11 j10 i12 j14 i16 k15 m16 o15 p13 o11 p9 n10 m12 n14 l13 k11 l9 j8 l7 n8 p7
      o5 m6 n4 p3 o1 m2 k1 i2 j4 l3 k5 i6
  two-chains:
    title: Two chains
    board: 8x8
    broken: true
    moves: >-
      f1 h2 f3 g5 e6 d4 e2 g1 h3 f4 h5 g7 e8 c7 a8 b6 c8 a7 c6 b8 d7 e5 d3 b4 a6 c5 a4 b2 d1 f2 h1
      g3 g6 h8 f7 d8 b7 a5 c4 a3 b1 d2 e4 d6 b5 c3 a2 c1 b3 a1 c2 e1 g2 h4 f5 h6 g4 e3 d5 e7 g8 f6
      h7 f8

claims:
  al-adli-closes:
    says: Al-Adli’s tour is closed.
    tour: al-adli
    closed: true
    fits: true
  rudrata-half-board:
    says: Rudrata’s path is a tour of 4×8 that does not close.
    tour: rudrata
    board: 4x8
    closed: false
    fits: true
  ratnakara-half-board:
    says: Ratnakara’s path is a tour of 4×8 that does not close.
    tour: ratnakara
    board: 4x8
    closed: false
    fits: true
  someshvara-rim:
    says: Someshvara starts in a corner, and only three of his first 47 squares are in the central 4×4.
    tour: someshvara
    holds: >-
      is_tour and start.name == 'a1' and squares[:47] | selectattr('row', 'in', [3, 4, 5, 6])
      | selectattr('col', 'in', [3, 4, 5, 6]) | list | length == 3
  de-moivre-rim:
    says: De Moivre starts in a corner, and keeps out of the central 4×4 for 24 steps.
    tour: de-moivre
    holds: >-
      start.name == 'h8' and squares[:24] | selectattr('row', 'in', [3, 4, 5, 6])
      | selectattr('col', 'in', [3, 4, 5, 6]) | list | length == 0
  euler-closes:
    says: Euler’s plain loop is closed.
    tour: euler-closed
    closed: true
    fits: true
  euler-halves:
    says: Euler’s loop covers the lower half first, and has half-turn symmetry.
    tour: euler-half-boards
    holds: >-
      is_tour and closed and 'half-turn' in symmetry and squares[:32] | map(attribute='row') | min == 5
  euler-second-symmetry:
    says: Euler’s other symmetric loop is also kept by a half-turn.
    tour: euler-symmetric
    closed: true
    symmetry: half-turn
    fits: true
  euler-small-symmetry:
    says: Euler’s loop on 6×6 has half-turn symmetry.
    tour: euler-6x6
    closed: true
    symmetry: half-turn
    fits: true
  vandermonde-closes:
    says: Vandermonde’s tour is closed.
    tour: vandermonde
    closed: true
    fits: true
  legendre-stops:
    says: Legendre’s path stops after 60 squares.
    tour: legendre-stuck
    holds: >-
      length == 60 and not is_tour
  legendre-closes:
    says: Legendre’s mended tour is closed.
    tour: legendre
    closed: true
    fits: true
  roget-fours:
    says: In Roget’s tour, steps 1 to 4 share a quadrant, as do 5 to 8, and so on.
    tour: roget
    holds: >-
      squares[::4] | map(attribute='quadrant') | list == squares[1::4] | map(attribute='quadrant') | list
      == squares[2::4] | map(attribute='quadrant') | list == squares[3::4] | map(attribute='quadrant') | list
  roget-circuits:
    says: Each of those fours is a parallelogram, so its last square is a knight’s move from its first.
    tour: roget
    holds: >-
      is_tour
      and squares[::4] | map(attribute='row') | zip(squares[2::4] | map(attribute='row')) | map('sum') | list
      == squares[1::4] | map(attribute='row') | zip(squares[3::4] | map(attribute='row')) | map('sum') | list
      and squares[::4] | map(attribute='col') | zip(squares[2::4] | map(attribute='col')) | map('sum') | list
      == squares[1::4] | map(attribute='col') | zip(squares[3::4] | map(attribute='col')) | map('sum') | list
  roget-symmetry:
    says: The loop in two halves covers the lower one first, and has half-turn symmetry.
    tour: roget-half-boards
    holds: >-
      is_tour and closed and 'half-turn' in symmetry and squares[:32] | map(attribute='row') | min == 5
  beverley-adds-up:
    says: Beverley’s rows and columns add up to 260, and his diagonals to 282 and 210.
    tour: beverley
    holds: >-
      is_tour and 'semi' in magic and row_sums[0] == 260 and diagonals == [282, 210]
  jaenisch-adds-up:
    says: Jaenisch’s tour is closed and semi-magic.
    tour: jaenisch
    closed: true
    magic: semi
    fits: true
  dudeney-near-miss:
    says: Dudeney’s rows and columns add up to 260, and his diagonals to 264 and 256.
    tour: dudeney-412
    holds: >-
      is_tour and 'semi' in magic and row_sums[0] == 260 and diagonals == [264, 256]
  perec-is-a-tour:
    says: With step 66 restored, Perec’s path is a tour of 10×10 that does not close.
    tour: perec
    board: 10x10
    closed: false
    fits: true
  search-path-adds-up:
    says: The first tour from the search is semi-magic, and does not close.
    tour: search-2003-open
    closed: false
    magic: semi
    fits: true
  search-loop-adds-up:
    says: The second tour from the search is semi-magic and closed.
    tour: search-2003-closed
    closed: true
    magic: semi
    fits: true
  jelliss-adds-up:
    says: Jelliss’s tour is semi-magic and closed.
    tour: jelliss-2003
    closed: true
    magic: semi
    fits: true
  kumar-adds-up:
    says: Kumar’s rows add up to 657, and his columns to 146.
    tour: kumar-4x18
    holds: >-
      is_tour and 'semi' in magic and row_sums[0] == 657 and col_sums[0] == 146
  two-chains-no-tour:
    says: The two chains make a fully magic square, and no tour.
    tour: two-chains
    holds: >-
      not is_tour and 'full' in magic
  large-magic-loop:
    says: The 16×16 board has a closed tour that is fully magic.
    tour: magic-16x16
    closed: true
    magic: full
    fits: true
