// A correct solution to Meteor (Baekjoon 10703).
#include <stdio.h>

#define SIDE 3000

static char sky[SIDE][SIDE + 1];
static int meteor[SIDE], ground[SIDE];

int main(void) {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int c = 0; c < cols; c++) meteor[c] = ground[c] = -1;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", sky[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) {
            if (sky[r][c] == 'X') meteor[c] = r;
            if (sky[r][c] == '#' && ground[c] < 0) ground[c] = r;
        }
    }

    int fall = SIDE;
    for (int c = 0; c <= cols - 1; c++) {
        int gap = ground[c] - meteor[c] - 1;
        if (meteor[c] >= 0 && gap < fall) fall = gap;
    }

    for (int r = rows - 1; r >= 0; r--)
        for (int c = 0; c < cols; c++)
            if (sky[r][c] == 'X') sky[r][c] = '.', sky[r + fall][c] = 'X';
    for (int r = 0; r < rows; r++) puts(sky[r]);
}
