# Counts down from 3.
        push 3
again:  duplicate
        out(number)
        print ", "
        push 1
        subtract
        duplicate
        jump_nonzero again
        print "go!\n"
