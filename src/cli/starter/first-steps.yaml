# yaml-language-server: $schema=../tourbook.schema.json
# Tours and claims live here. first-steps.md shows them by their ids.
book:
  title: My book of tours

tours:
  # Written out as step numbers. `|2` lets the first row be indented more than the others.
  three-by-four:
    title: The smallest tour
    grid: |2
       3  6 11  8
      12  9  2  5
       1  4  7 10
  # Left for tourbook to find.
  round-trip:
    title: A round trip
    find: {board: 6x6, closed: true}

claims:
  five-by-five:
    says: The 5×5 board has 1,728 tours, if each direction counts.
    board: 5x5
    count: 1728
    counting: numbered

  # `proof` names the argument that has to do the work. Leave it out and tourbook chooses.
  no-way-home:
    says: None of them is closed.
    board: 5x5
    closed: true
    exists: false
    proof: colour

  # A claim that is known to be wrong is shown with its refutation.
  start-anywhere:
    says: A tour of 5×5 can start on any of the 25 squares.
    board: 5x5
    start_count: 25
    expect: refuted
