book: {title: جولات الفرس, lang: ar}
tours:
  small:
    title: جولة صغيرة
    notes: a1 هي البداية، ثم يقفز الفرس إلى c2 على رقعة 3×4.
    board: 3x4
    moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2
  other: {find: {board: 4x5}}
