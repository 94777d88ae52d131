"""Times OR-Tools CP-SAT on closed knight's tours, for benches/solve.rs.

Usage: cp_sat.py LINEARIZATION_LEVEL SECONDS_A_BOARD SECONDS_IN_ALL < boards

A board is a line such as `X../...`, with X for a hole. Each gets a line in reply: `yes`, `no` or
`undecided`, and the seconds spent solving. Boards that the time does not reach get no line.
"""

import sys

from ortools.sat.python import cp_model

LEAPS: list[tuple[int, int]] = [
    (down, across)
    for down in (-2, -1, 1, 2)
    for across in (-2, -1, 1, 2)
    if abs(down) != abs(across)
]


def circuit(board: str) -> cp_model.CpModel:
    """One Boolean for each move in each direction, under a single circuit constraint."""
    squares = [
        (row, col)
        for row, line in enumerate(board.split("/"))
        for col, mark in enumerate(line)
        if mark == "."
    ]
    nodes = {square: node for node, square in enumerate(squares)}
    model = cp_model.CpModel()
    model.add_circuit(
        [
            (node, nodes[row + down, col + across], model.new_bool_var(""))
            for (row, col), node in nodes.items()
            for down, across in LEAPS
            if (row + down, col + across) in nodes
        ]
    )
    return model


def solve(board: str, level: int, seconds: float) -> tuple[str, float]:
    """The answer, and the time taken once the model is built."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = level
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(circuit(board))
    answers = {cp_model.OPTIMAL: "yes", cp_model.FEASIBLE: "yes", cp_model.INFEASIBLE: "no"}
    return answers.get(status, "undecided"), solver.wall_time


def main() -> None:
    level, a_board, left = int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])
    for board in sys.stdin.read().split():
        if left <= 0:
            break
        answer, seconds = solve(board, level, min(a_board, left))
        print(answer, seconds)
        left -= seconds


if __name__ == "__main__":
    main()
