// A solution to Puyo Puyo for any system, which misbehaves in the way that its argument names.
#include <stdlib.h>
#include <unistd.h>

#define main solve
#include "../../../examples/judge/puyo.c"
#undef main

static int recurse(int depth) {
    volatile char frame[1024] = {0};
    return depth ? recurse(depth - 1) + frame[depth % 1024] : 0;
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    if (!strcmp(mode, "spin")) for (volatile unsigned count = 0;; count++) {}
    if (!strcmp(mode, "sleep")) sleep(100);
    if (!strcmp(mode, "exit")) return 7;
    if (!strcmp(mode, "crash")) *(volatile int *)0 = 0;
    if (!strcmp(mode, "flood")) for (;;) printf("%4000d\n", 0);
    if (!strcmp(mode, "deep")) recurse(20 * 1024);
    if (!strcmp(mode, "wrong")) putchar('1');
    while (!strcmp(mode, "hoard")) {
        volatile char *block = malloc(1 << 20);
        for (int byte = 0; byte < 1 << 20; byte += 4096) block[byte] = 1;
    }
    solve();
    if (!strcmp(mode, "crlf")) printf(" \r\n\r\n");
}
