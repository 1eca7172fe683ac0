"""The largest sum of a run of one or more neighbours."""

from itertools import accumulate

input()
values = map(int, input().split())
print(max(accumulate(values, lambda run, value: max(run + value, value))))
