// The largest sum of a run of one or more neighbours. This solution has a mistake.
#include <stdio.h>

int main(void) {
    int n;
    long long value, ending_here = 0, best = -1000000000;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%lld", &value) == 1) {
        ending_here = ending_here > 0 ? ending_here + value : value;
        if (ending_here > best) best = ending_here;
    }
    printf("%d\n", (int)best);
}
