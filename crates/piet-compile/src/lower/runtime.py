"""The runtime library of compiled programs, written in the subset itself.

Every value here is an integer. A *block* is the address of a length, which that many cells
follow: the characters of a string, or the elements of a list. A list that may be resized is a
*header*: the address of two cells, which hold its block and the capacity of that block.

A program carries only the functions that it calls.
"""

# The compiler provides the first nine functions. They are declared for linters to see.


def load(address: int) -> int:
    """The value of a cell."""


def store(address: int, value: int) -> None:
    """Changes a cell."""


def cells(block: int) -> list[int]:
    """The cells of a block, to loop over."""


def grow(value: int) -> None:
    """Adds a cell to the end of the heap."""


def heap_size() -> int:
    """The address of the last cell."""


def get_char() -> int:
    """The code of the next character of input, or -1 at its end."""


def put_char(code: int) -> None:
    """Prints a character."""


def nonnegative(value: int) -> int:
    """The same value, with a promise about its sign that makes division shorter."""


def halt() -> None:
    """Ends the program."""


# Numbers


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        halt()
    result = 1
    rest = nonnegative(exponent)
    while True:
        result *= (base - 1) * (rest % 2) + 1
        rest //= 2
        if not rest:
            return result
        base *= base


def parse_int(text: int) -> int:
    """The value of a well-formed number. Spaces, `+` and `_` are passed over."""
    value = 0
    sign = 1
    for code in cells(text):
        digit = code - 48
        sign -= (digit == -3) * 2
        value += (value * 9 + digit) * (0 <= digit <= 9)
    return value * sign


def grow_digits(number: int) -> None:
    if number < 0:
        grow(45)
    rest = abs(number)
    scale = 1
    while rest // scale > 9:
        scale *= 10
    while True:
        grow(rest // scale % 10 + 48)
        scale //= 10
        if not scale:
            break


# Blocks


def begin_block() -> int:
    grow(0)
    return heap_size()


def end_block(block: int) -> int:
    """Makes every cell that was added since `begin_block` part of the block."""
    store(block, heap_size() - block)
    return block


def grow_cells(block: int) -> None:
    for value in cells(block):
        grow(value)


def repeat_value(value: int, count: int) -> int:
    rest = count * (count > 0)
    grow(rest)
    block = heap_size()
    while rest:
        rest -= 1
        grow(value)
    return block


# Lists that may be resized


def new_header(block: int) -> int:
    grow(block)
    grow(load(block))
    return heap_size() - 1


def empty_header() -> int:
    return new_header(begin_block())


def append(value: int, header: int) -> None:
    block = load(header)
    length = load(block)
    if length == load(header + 1):
        # The new block has room for twice as many elements and one more. Its spare cells get
        # copies of whatever follows the old block.
        store(header + 1, length * 2 + 1)
        store(header, heap_size() + 1)
        for offset in range(length * 2 + 2):
            grow(load(block + offset))
        block = load(header)
    store(block, length + 1)
    store(block + length + 1, value)


def extend(header: int, block: int) -> None:
    for value in cells(block):
        append(value, header)


def pop_last(header: int) -> int:
    block = load(header)
    length = load(block)
    store(block, length - 1)
    return load(block + length)


def pop_at(header: int, index: int) -> int:
    block = load(header)
    length = nonnegative(load(block))
    first = block + nonnegative(index + length) % length + 1
    value = load(first)
    for cell in range(first, block + length):
        store(cell, load(cell + 1))
    store(block, length - 1)
    return value


# Strings


def char_to_text(code: int) -> int:
    """The string of one character, or the empty string for -1."""
    grow(code >= 0)
    grow(code)
    return heap_size() - 1


def substring(first: int, end: int) -> int:
    """A copy of the cells from the address `first` up to the address `end`."""
    grow(end - first)
    block = heap_size()
    for cell in range(first, end):
        grow(load(cell))
    return block


def compare_text(left: int, right: int) -> int:
    """A number that is negative, zero or positive as `left` is before, at or after `right`."""
    left_rest = load(left)
    right_rest = load(right)
    while left_rest and right_rest:
        left += 1
        right += 1
        difference = load(left) - load(right)
        if difference:
            return difference
        left_rest -= 1
        right_rest -= 1
    return left_rest - right_rest


def find(first: int, end: int, part: int) -> int:
    """The first address from `first` at which `part` lies before the address `end`, or 0."""
    length = load(part)
    matched = 0
    while first + length <= end:
        if matched == length:
            return first
        is_match = load(first + matched) == load(part + matched + 1)
        first += not is_match
        matched = (matched + 1) * is_match
    return 0


def contains_text(part: int, text: int) -> bool:
    return find(text + 1, text + load(text) + 1, part) != 0


def is_space(code: int) -> bool:
    return 9 <= code <= 13 or 28 <= code <= 32


def is_stripped(code: int, characters: int) -> bool:
    """Whether `code` is one of `characters`, or is a space if that is 0."""
    if not characters:
        return is_space(code)
    matches = 0
    for character in cells(characters):
        matches += character == code
    return matches > 0


def strip(text: int, characters: int, strips_left: int) -> int:
    first = end = text + 1
    for cell in range(text + 1, text + load(text) + 1):
        if not is_stripped(load(cell), characters):
            end = cell + 1
        elif strips_left and first == cell:
            first = end = cell + 1
    return substring(first, end)


def list_blocks(first: int) -> int:
    """A block that lists the blocks that fill the heap from the address `first`."""
    result = begin_block()
    while first != result:
        grow(first)
        first += load(first) + 1
    return end_block(result)


def split_words(text: int) -> int:
    first = heap_size() + 1
    word = 0
    for code in cells(text):
        if is_space(code):
            word = 0
            continue
        if not word:
            word = begin_block()
        grow(code)
        end_block(word)
    return list_blocks(first)


def split_at(text: int, separator: int) -> int:
    first = heap_size() + 1
    start = text + 1
    end = start + load(text)
    while True:
        found = find(start, end, separator)
        substring(start, found + end * (not found))
        if not found:
            return list_blocks(first)
        start = found + load(separator)


# Input and output


def read_line(keeps_newline: int) -> int:
    line = begin_block()
    while True:
        code = get_char()
        if code == 10 or code < 0:
            break
        grow(code)
    # A constant removes all of an `if` of its own, but only its share of an `and`.
    if keeps_newline:  # noqa: SIM102
        if code == 10:
            grow(10)
    return end_block(line)


def skip_line() -> None:
    while True:
        code = get_char()
        if code == 10 or code < 0:
            break


def print_text(text: int) -> None:
    for code in cells(text):
        put_char(code)


def grow_quoted(text: int) -> None:
    """Adds `repr(text)` to the end of the heap."""
    singles = doubles = 0
    for code in cells(text):
        singles += code == 39
        doubles += code == 34
    mark = 39 - 5 * (singles > 0 and doubles == 0)
    grow(mark)
    for code in cells(text):
        letter = (code == 9) * 116 + (code == 10) * 110 + (code == 13) * 114
        letter += (code == mark or code == 92) * code
        if letter or code < 32 or 127 <= code <= 160 or code == 173:
            grow(92)
            if not letter:
                grow(120)
                grow(hex_digit(nonnegative(code) // 16))
                letter = hex_digit(nonnegative(code) % 16)
            code = letter
        grow(code)
    grow(mark)


def print_quoted(text: int) -> None:
    block = begin_block()
    grow_quoted(text)
    print_text(end_block(block))


def hex_digit(value: int) -> int:
    return value + 48 + (value > 9) * 39
