"""Piet (Baekjoon 15949): the letter of each block that the walk enters."""

height, width = map(int, input().split())

# The grid is one list. It has a black row above and below, and a black cell after each row.
stride = width + 1
grid = ["X"] * ((height + 2) * stride)
for row in range(1, height + 1):
    cell = row * stride
    for letter in input().strip():
        grid[cell] = letter
        cell += 1

steps = [1, stride, -1, -stride]
# For each cell of a block that has been measured, one more than the place of its exits.
block_of = [0] * len(grid)
# Eight for each block: the cell that it is left from, for each DP and then each CC.
exits = []


def reach(cell: int, direction: int) -> int:
    """How far `cell` lies to the right, down, left or up."""
    distance = cell // stride if direction % 2 else cell % stride
    return distance * (1 - direction // 2 * 2)


def measure(start: int) -> None:
    """Finds the block of `start`, and its exits."""
    number = len(exits) + 1
    block_of[start] = number
    cells = [start]
    for cell in cells:
        for step in steps:
            if grid[cell + step] == grid[start] and not block_of[cell + step]:
                block_of[cell + step] = number
                cells.append(cell + step)
    for heading in range(8):
        dp = heading // 2
        side = (dp + 3 + heading % 2 * 2) % 4
        best = start
        best_rank = -len(grid) * len(grid)
        for cell in cells:
            rank = reach(cell, dp) * len(grid) + reach(cell, side)
            if rank > best_rank:
                best, best_rank = cell, rank
        exits.append(best)


position = stride
dp = cc = failures = 0
while failures < 8:
    if not failures:
        print(grid[position], end="")
    if not block_of[position]:
        measure(position)
    beyond = exits[block_of[position] - 1 + dp * 2 + cc] + steps[dp]
    if grid[beyond] != "X":
        position = beyond
        failures = 0
    else:
        if failures % 2:
            dp = (dp + 1) % 4
        else:
            cc = 1 - cc
        failures += 1
print()
