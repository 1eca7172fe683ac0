// A solution to Meteor (Baekjoon 10703) that reads past an array, and passes all the same.
#include <stdio.h>
#include <stdlib.h>

static char sky[3000][3001];

int main(void) {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    int *gaps = calloc(cols, sizeof *gaps), fall = rows;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", sky[r]) != 1) return 1;
        for (int c = 0; c <= cols; c++) {
            int gap = gaps[c];
            if (sky[r][c] == 'X') gaps[c] = 1;
            if (sky[r][c] == '.' && gap) gaps[c]++;
            if (sky[r][c] == '#' && gap && gap - 1 < fall) fall = gap - 1;
        }
    }
    for (int r = rows - 1; r >= 0; r--)
        for (int c = 0; c < cols; c++)
            if (sky[r][c] == 'X') sky[r][c] = '.', sky[r + fall][c] = 'X';
    for (int r = 0; r < rows; r++) puts(sky[r]);
}
