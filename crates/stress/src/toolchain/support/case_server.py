"""Runs a Python solution on many inputs, and starts the interpreter only once.

For each line on standard input, a forked copy of this process runs the solution with the files
`stdin` and `stdout` as its standard streams. The reply is the line `0` if it exits with code 0.
"""

import os
import sys

# Modules that solutions often import, loaded here so that each run need not.
PRELOADED = ("collections", "copy", "functools", "heapq", "itertools", "math", "queue", "typing")


def serve() -> None:
    """Answers requests until there are no more. Returns only in a forked copy."""
    while os.read(0, 1):
        child = os.fork()
        if child == 0:
            return
        os.write(1, b"0\n" if os.waitpid(child, 0)[1] == 0 else b"1\n")
    sys.exit()


def main() -> None:
    path = sys.argv[1]
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    for name in PRELOADED:
        __import__(name)
    serve()

    os.dup2(os.open("stdin", os.O_RDONLY), 0)
    os.dup2(os.open("stdout", os.O_WRONLY), 1)
    sys.argv = [path]
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    exec(code, vars(module))


main()
