"""Prints an input for the seed that is its argument."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 200)
high = random.choice([-1, 10**9])
print(n)
print(*(random.randint(-(10**9), high) for _ in range(n)))
