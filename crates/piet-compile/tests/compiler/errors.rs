//! Sources outside the subset are refused with a place, and with what to write instead.

use gridfall_grid::ToDiagnostic;
use gridfall_piet_compile::{CompiledProgram, Language};

/// Checks the place of each error as `line:column`, and a part of its message.
fn assert_errors(language: Language, cases: &[(&str, &str, &str)]) {
    for (source, place, part) in cases {
        let error = CompiledProgram::compile(source, language).expect_err(source).to_diagnostic();
        let location = error.location.as_ref().expect(source);
        assert!(error.message.contains(part), "{source}\n{error}");
        assert_eq!(
            format!("{}:{}", location.line(), location.column()),
            *place,
            "{source}\n{error}"
        );
    }
}

#[test]
fn constructs_outside_the_subset_say_what_to_write() {
    assert_errors(
        Language::Python,
        &[
            ("x = 1\nprint(x / 2)", "2:7", "write `//`"),
            ("x = 1.5", "1:5", "use integers"),
            ("x = 1 << 3", "1:5", "multiply by `2 ** n`"),
            ("x = 2 ** -1", "1:10", "a negative exponent"),
            ("s = 'abc'\nprint(s[1:])", "2:9", "a slice"),
            ("d = {}", "1:5", "a dictionary"),
            ("class A: pass", "1:1", "`class`"),
            ("import math", "1:1", "only `import sys`"),
            ("f = lambda: 1", "1:5", "`def`"),
            ("print(f'{1:3}')", "1:9", "a format spec"),
            ("print('%d' % 1)", "1:7", "write an f-string"),
            ("print(*[1])", "1:7", "join"),
            ("print(1, file=2)", "1:10", "sep=…, end=…"),
            ("for i, x in enumerate([1]): pass", "1:13", "range(len(values))"),
            ("[2, 1].sort()", "1:8", "`.sort` is not supported"),
            ("import sys\nx = sys.stdin.read()", "2:15", "`sys.stdin.read(1)`"),
            ("x = int('7', 8)", "1:5", "write `int(x)`"),
            ("x = (1, 2)", "1:5", "unpack it, or write a list"),
            ("x = range(3)", "1:5", "write `list(…)`"),
            ("input = sys.stdin.readline", "1:9", "remove this line"),
            ("def f(): return 1, 1\ndef g(): return f(), f()\ng()", "2:17", "a tuple as a value"),
            ("x = None", "1:5", "`None`"),
            ("def f(a=1): pass", "1:9", "a default value"),
            ("def f():\n    def g(): pass", "2:5", "at the top level"),
            ("def f(): pass\ng = f", "2:5", "`f` as a value"),
            ("f()\ndef f(): pass", "1:1", "move the `def` up"),
            ("s = 'ab'\ns[0] = 'c'", "2:1", "assigning into a string"),
        ],
    );
}

#[test]
fn a_name_keeps_one_type() {
    assert_errors(
        Language::Python,
        &[
            ("x = 1\nx = 'a'", "2:5", "expected `int`, found `str`"),
            ("x = 0\nx = 1 < 2", "2:5", "write `int(…)`"),
            ("x = [1, 'a']", "1:9", "expected `int`, found `str`"),
            ("x = []\nx.append(x)", "2:10", "a list that holds itself"),
            ("def f(a): print(a)\nf(1)\nf('a')", "3:3", "expected `int`, found `str`"),
            ("def f(a): return a + 1\nf('a')", "1:18", "expected a string, found `int`"),
            ("print(1 < 'a')", "1:7", "cannot compare `int` and `str`"),
            ("print(len(3))", "1:11", "expected a string or a list"),
            ("for x in 3: pass", "1:10", "expected a range, a list or a string"),
            ("def f(): pass\nprint(f())", "2:7", "expected a value, found `None`"),
            ("def f(a):\n    if a: return 1\nprint(f(0))", "1:5", "can end without a value"),
            ("def f(a): pass\nf()", "2:1", "takes 1 argument, not 0"),
            ("a, b = 1, 2, 3", "1:8", "expected 2 values, found `tuple[int, int, int]`"),
        ],
    );
}

#[test]
fn invalid_python_is_refused() {
    assert_errors(
        Language::Python,
        &[
            ("x = (1 +\n", "2:1", "unexpected EOF"),
            ("if 1:\nprint(1)", "2:1", "indented block"),
            ("print(y)", "1:7", "`y` is not defined"),
            ("break", "1:1", "outside a loop"),
            ("return 1", "1:1", "outside a function"),
            ("def f(): pass\ndef f(): pass", "2:5", "`f` is already defined"),
            ("\u{feff}x = 'é'\r\ny = 'é' + z\r\n", "2:11", "`z` is not defined"),
        ],
    );
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let sum = format!("x = 1{}", " + 1".repeat(200_000));
    assert_errors(Language::Python, &[(&sum, "1:5", "nested more than 250 deep")]);
    let brackets = format!("x = {}{}", "[".repeat(5000), "]".repeat(5000));
    assert!(CompiledProgram::compile(&brackets, Language::Python).is_err());
    let wrap = |n: usize| format!("def f{n}(): return [f{}()]\n", n + 1);
    let lists =
        format!("{}def f5000(): return 1\nprint(f0())", (0..5000).map(wrap).collect::<String>());
    assert_errors(Language::Python, &[(&lists, "1:19", "nested more than 32 deep")]);
    let just_within = format!("y = 1\nx = y{}", " + y".repeat(249));
    assert!(CompiledProgram::compile(&just_within, Language::Python).is_ok());
}

#[test]
fn invalid_assembly_is_refused() {
    assert_errors(
        Language::Assembly,
        &[
            ("push 1\n  dup", "2:3", "`dup` is no instruction"),
            ("push", "1:5", "expected an integer"),
            ("push 'ab'", "1:6", "expected an integer"),
            ("add 1", "1:5", "expected the end of the line"),
            ("print \"a", "1:9", "a closing `\"`"),
            ("print \"\\q\"", "1:8", "expected one of"),
            ("print \"\\u{d800}\"", "1:8", "expected one of"),
            ("jump nowhere\njump elsewhere", "1:6", "`nowhere` is not defined"),
            ("a:\na:", "2:1", "`a` is already defined"),
            ("a: pointer a a", "1:15", "expected a label"),
        ],
    );
}
