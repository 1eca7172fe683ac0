"""The largest sum of a run of one or more neighbours, by trying every run."""

n = int(input())
values = list(map(int, input().split()))
print(max(sum(values[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
