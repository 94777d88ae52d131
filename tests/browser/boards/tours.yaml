tours:
  eight: {author: Someone, year: 1759, find: {board: 8x8}}
  long:
    title: A tour whose title goes on about the manuscript in which it was found, and the library that holds it now
    find: {board: 5x5}
  tall: {find: {board: 30x3}}
  thirty: {find: {board: 30x30}}
  hundred: {find: {board: 100x100}}
