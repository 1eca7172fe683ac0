"""A correct solution to Puyo Puyo (Baekjoon 11559)."""

Cell = tuple[int, int]

field = [list(input()) for _ in range(12)]


def search(r: int, c: int, color: str, seen: set[Cell], group: list[Cell]) -> None:
    if r < 0 or r >= 12 or c < 0 or c >= 6 or (r, c) in seen or field[r][c] != color:
        return
    seen.add((r, c))
    group.append((r, c))
    for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        search(*near, color, seen, group)


def pop() -> bool:
    seen: set[Cell] = set()
    popped = False
    for r in range(12):
        for c in range(6):
            group: list[Cell] = []
            if field[r][c] != ".":
                search(r, c, field[r][c], seen, group)
            if len(group) >= 4:
                for row, col in group:
                    field[row][col] = "."
                popped = True
    return popped


def fall() -> None:
    for c in range(6):
        to = 11
        for r in range(11, -1, -1):
            puyo, field[r][c] = field[r][c], "."
            if puyo != ".":
                field[to][c] = puyo
                to -= 1


links = 0
while pop():
    fall()
    links += 1
print(links)
