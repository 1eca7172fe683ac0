// Exits with 0 if the input is N, and then a line of N integers.
#include <cstdio>
#include <cstdlib>

static long long read(long long low, long long high, char after) {
    long long value;
    if (std::scanf("%18lld", &value) != 1 || value < low || value > high || std::getchar() != after) {
        std::fprintf(stderr, "expected an integer from %lld to %lld\n", low, high);
        std::exit(3);
    }
    return value;
}

int main() {
    for (long long left = read(1, 200000, '\n'); left > 0; left--) {
        read(-1000000000, 1000000000, left > 1 ? ' ' : '\n');
    }
    return std::getchar() == EOF ? 0 : 3;
}
