"""A correct solution to Meteor (Baekjoon 10703), which visits every cell as most solutions do."""

import sys


def main() -> None:
    sky = [list(row) for row in sys.stdin.read().split()[2:]]
    fall = len(sky)
    lowest: dict[int, int] = {}
    for r, row in enumerate(sky):
        for c, cell in enumerate(row):
            if cell == "X":
                lowest[c] = r
            elif cell == "#" and c in lowest:
                fall = min(fall, r - lowest.pop(c) - 1)
    for r in reversed(range(len(sky))):
        for c, cell in enumerate(sky[r]):
            if cell == "X":
                sky[r][c], sky[r + fall][c] = ".", "X"
    for row in sky:
        print("".join(row))


main()
