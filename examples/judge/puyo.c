// A correct solution to Puyo Puyo (Baekjoon 11559).
#include <stdio.h>
#include <string.h>

static char field[12][7], seen[12][6];
static int group[72][2], size;

static void search(int r, int c, char colour) {
    if (r < 0 || r >= 12 || c < 0 || c >= 6) return;
    if (seen[r][c] || field[r][c] != colour) return;
    seen[r][c] = 1;
    group[size][0] = r, group[size++][1] = c;
    search(r - 1, c, colour);
    search(r + 1, c, colour);
    search(r, c - 1, colour);
    search(r, c + 1, colour);
}

static void fall(void) {
    for (int c = 0; c < 6; c++)
        for (int from = 11, to = 11; from >= 0; from--) {
            char puyo = field[from][c];
            field[from][c] = '.';
            if (puyo != '.') field[to--][c] = puyo;
        }
}

static int pop(void) {
    int groups = 0;
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < 12; r++)
        for (int c = 0; c < 6; c++) {
            if (field[r][c] == '.') continue;
            size = 0;
            search(r, c, field[r][c]);
            if (size < 4) continue;
            for (int i = 0; i < size; i++) field[group[i][0]][group[i][1]] = '.';
            groups++;
        }
    return groups;
}

int main(void) {
    for (int r = 0; r < 12; r++)
        if (scanf("%6s", field[r]) != 1) return 1;
    int links = 0;
    for (int groups; (groups = pop()) > 0; links++) fall();
    printf("%d\n", links);
}
