title: "Largest run"
timeLimitMs: 1000
memoryLimitMb: 256
