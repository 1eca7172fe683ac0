"""A wrong solution to Meteor (Baekjoon 10703), for `gridfall judge test` to catch."""

import sys


def main() -> None:
    sky = sys.stdin.read().split()[2:]
    columns = ["".join(column) for column in zip(*sky)]
    fall = min(
        column[column.rfind("X") :].count(".") for column in columns if "X" in column
    )
    for row, line in enumerate(sky):
        above = sky[row - fall] if row >= fall else "." * len(line)
        print(
            "".join(
                "X" if a == "X" else b.replace("X", ".") for a, b in zip(above, line)
            )
        )


main()
