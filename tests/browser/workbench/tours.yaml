tours:
  small:
    title: The <small> tour
    moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2
  secret:
    hidden: true
    moves: a1 b3 a5 c4 e5 d3 e1 c2 a3 b5 d4 e2 c1 a2 b4 d5 e3 d1 b2 a4 c5 e4 c3 b1 d2
