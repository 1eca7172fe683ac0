// A correct solution to Puyo Puyo (Baekjoon 11559).
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Puyo {
    static final char[][] field = new char[12][];

    static void search(int r, int c, char color, boolean[][] seen, List<int[]> group) {
        if (r < 0 || r >= 12 || c < 0 || c >= 6 || seen[r][c] || field[r][c] != color) return;
        seen[r][c] = true;
        group.add(new int[] {r, c});
        search(r - 1, c, color, seen, group);
        search(r + 1, c, color, seen, group);
        search(r, c - 1, color, seen, group);
        search(r, c + 1, color, seen, group);
    }

    static boolean pop() {
        boolean[][] seen = new boolean[12][6];
        boolean popped = false;
        for (int r = 0; r < 12; r++) {
            for (int c = 0; c < 6; c++) {
                List<int[]> group = new ArrayList<>();
                if (field[r][c] != '.') search(r, c, field[r][c], seen, group);
                if (group.size() < 4) continue;
                for (int[] cell : group) field[cell[0]][cell[1]] = '.';
                popped = true;
            }
        }
        return popped;
    }

    static void fall() {
        for (int c = 0; c < 6; c++) {
            for (int from = 11, to = 11; from >= 0; from--) {
                char puyo = field[from][c];
                field[from][c] = '.';
                if (puyo != '.') field[to--][c] = puyo;
            }
        }
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        for (int r = 0; r < 12; r++) field[r] = input.next().toCharArray();
        int links = 0;
        for (; pop(); links++) fall();
        System.out.println(links);
    }
}
