//! Recognises the ways of reading numbers that Piet's `in(number)` can stand for.

use ruff_python_ast as ast;

use super::checker::Checker;
use crate::python::node_span::span;
use crate::python::tree::{Expr, Operation};
use crate::python::types::Type;

impl Checker<'_> {
    /// Recognises `map(int, input().split())` where it is unpacked into `count` targets. Piet
    /// reads such numbers itself, with no strings and no list.
    pub(super) fn line_of_numbers(&mut self, expr: &ast::Expr, count: usize) -> Option<Expr> {
        let call = expr.as_call_expr().filter(|call| call.arguments.keywords.is_empty())?;
        let [function, words] = &*call.arguments.args else { return None };
        let is_match = self.is_predefined(&call.func, "map")
            && self.is_predefined(function, "int")
            && plain_method_call(words, &["split"]).is_some_and(|line| self.is_line_of_input(line));
        is_match.then(|| {
            let ty = Type::Tuple(vec![self.new_type(Type::Int); count]);
            self.apply(Operation::ReadNumbers, Vec::new(), ty, span(expr))
        })
    }

    /// Whether `expr` reads one line with no prompt, and does no more than strip it.
    pub(super) fn is_line_of_input(&self, expr: &ast::Expr) -> bool {
        let line = plain_method_call(expr, &["strip", "rstrip"]).unwrap_or(expr);
        let call = line.as_call_expr().filter(|call| call.arguments.is_empty());
        call.is_some_and(|call| self.is_predefined(&call.func, "input"))
            || plain_method_call(line, &["readline"]).is_some_and(|file| self.is_stdin(file))
    }

    pub(super) fn is_stdin(&self, expr: &ast::Expr) -> bool {
        expr.as_attribute_expr().is_some_and(|attribute| {
            attribute.attr.as_str() == "stdin" && self.is_predefined(&attribute.value, "sys")
        })
    }
}

/// The receiver, if `expr` calls one of the methods `names` with no arguments.
fn plain_method_call<'e>(expr: &'e ast::Expr, names: &[&str]) -> Option<&'e ast::Expr> {
    let call = expr.as_call_expr().filter(|call| call.arguments.is_empty())?;
    let method = call.func.as_attribute_expr()?;
    names.contains(&method.attr.as_str()).then_some(&method.value)
}
