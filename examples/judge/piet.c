// A correct solution to Piet (Baekjoon 15949).
#include <stdio.h>

#define SIDE 100

static const int DOWN[4] = {0, 1, 0, -1}, ACROSS[4] = {1, 0, -1, 0};
static char grid[SIDE][SIDE + 1], letters[8 * SIDE * SIDE + 1];
static int rows, cols, seen[SIDE][SIDE], block[SIDE * SIDE][2], size;

static int inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < cols; }

static void find_block(int row, int col, int stamp) {
    block[0][0] = row, block[0][1] = col, size = 1;
    seen[row][col] = stamp;
    for (int next = 0; next < size; next++)
        for (int side = 0; side < 4; side++) {
            int r = block[next][0] + DOWN[side], c = block[next][1] + ACROSS[side];
            if (!inside(r, c) || seen[r][c] == stamp || grid[r][c] != grid[row][col]) continue;
            seen[r][c] = stamp;
            block[size][0] = r, block[size++][1] = c;
        }
}

static int reach(int cell, int direction) {
    return block[cell][0] * DOWN[direction] + block[cell][1] * ACROSS[direction];
}

static int find_exit(int dp, int left) {
    int hand = (dp + (left ? 3 : 1)) % 4, best = 0;
    for (int cell = 1; cell < size; cell++) {
        int lead = reach(cell, dp) - reach(best, dp);
        if (lead > 0 || (lead == 0 && reach(cell, hand) > reach(best, hand))) best = cell;
    }
    return best;
}

int main(void) {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;

    int row = 0, col = 0, dp = 0, left = 1, length = 0, moved = 1;
    while (moved) {
        letters[length++] = grid[row][col];
        find_block(row, col, length);
        moved = 0;
        for (int attempt = 0; attempt < 8 && !moved; attempt++) {
            int cell = find_exit(dp, left);
            int r = block[cell][0] + DOWN[dp], c = block[cell][1] + ACROSS[dp];
            if (inside(r, c) && grid[r][c] != 'X') row = r, col = c, moved = 1;
            else if (attempt % 2 == 0) left = !left;
            else dp = (dp + 1) % 4;
        }
    }
    puts(letters);
}
