"""Puyo Puyo (Baekjoon 11559): the number of links in the chain of a 12 by 6 field."""

ROWS = 12
COLUMNS = 6
# The field is one list. It has an empty row above and below, and an empty cell after each row.
STRIDE = COLUMNS + 1
CELLS = (ROWS + 2) * STRIDE


def pop_group(field: list[str], seen: list[bool], start: int) -> bool:
    """Removes the group at `start` if it has four puyos or more."""
    group = [start]
    seen[start] = True
    for cell in group:
        for neighbor in [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE]:
            if field[neighbor] == field[start] and not seen[neighbor]:
                seen[neighbor] = True
                group.append(neighbor)
    if len(group) < 4:
        return False
    for cell in group:
        field[cell] = "."
    return True


def settle(field: list[str]) -> None:
    for column in range(COLUMNS):
        floor = ROWS * STRIDE + column
        for cell in range(floor, column, -STRIDE):
            puyo = field[cell]
            if puyo != ".":
                field[cell] = "."
                field[floor] = puyo
                floor -= STRIDE


field = ["."] * CELLS
for row in range(1, ROWS + 1):
    line = input()
    for column in range(COLUMNS):
        field[row * STRIDE + column] = line[column]

links = 0
while True:
    seen = [False] * CELLS
    groups = 0
    for cell in range(CELLS):
        if field[cell] != "." and not seen[cell]:
            groups += pop_group(field, seen, cell)
    if not groups:
        break
    links += 1
    settle(field)
print(links)
