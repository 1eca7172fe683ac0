// A correct solution to Meteor (Baekjoon 10703).
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Meteor {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] size = input.readLine().split(" ");
        int rows = Integer.parseInt(size[0]), cols = Integer.parseInt(size[1]);
        char[][] sky = new char[rows][];
        for (int r = 0; r < rows; r++) sky[r] = input.readLine().toCharArray();

        int fall = rows;
        for (int c = 0; c < cols; c++) {
            int lowest = -1, ground = 0;
            for (; sky[ground][c] != '#'; ground++) {
                if (sky[ground][c] == 'X') lowest = ground;
            }
            if (lowest >= 0) fall = Math.min(fall, ground - lowest - 1);
        }

        for (int r = rows - 1; r >= 0; r--) {
            for (int c = 0; c < cols; c++) {
                if (sky[r][c] != 'X') continue;
                sky[r][c] = '.';
                sky[r + fall][c] = 'X';
            }
        }
        StringBuilder output = new StringBuilder();
        for (char[] row : sky) output.append(row).append('\n');
        System.out.print(output);
    }
}
