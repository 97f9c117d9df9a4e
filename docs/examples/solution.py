"""The puzzle in Python, just as it would be pasted into Programmers."""

from collections import Counter

Cell = tuple[int, int]


def forms(grid: list[list[int]], wanted: int) -> Counter[tuple[Cell, ...]]:
    unseen = {
        (r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == wanted
    }
    found: Counter[tuple[Cell, ...]] = Counter()
    while unseen:
        cells = [unseen.pop()]
        for r, c in cells:
            around = unseen & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            unseen -= around
            cells.extend(around)
        turns = []
        for _ in range(4):
            cells = sorted((c, -r) for r, c in cells)
            turns.append(tuple((r - cells[0][0], c - cells[0][1]) for r, c in cells))
        found[min(turns)] += 1
    return found


def solution(game_board: list[list[int]], table: list[list[int]]) -> int:
    filled = forms(game_board, 0) & forms(table, 1)
    return sum(len(form) * count for form, count in filled.items())
