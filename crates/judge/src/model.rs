//! Models of wrong solutions, which predict what each prints.

use std::mem::discriminant;

use gridfall_grid::Grid;

/// One way of writing a solution with some known mistakes.
pub(crate) struct Model {
    /// For each mistake, what is wrong and how to fix it.
    pub advice: Vec<&'static str>,
    pub predict: Box<dyn Fn(&Grid) -> PredictedOutput + Send + Sync>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum PredictedOutput {
    Prints(String),
    Crashes,
    NeverEnds,
}

/// A model for each choice of `count` of the `slips`, in each of the `styles` that matter to them.
///
/// Slips of the same enum variant are alternatives, so they are not combined. A style is a choice
/// that changes nothing in a correct solution, such as the order in which it visits cells.
pub(crate) fn combine<Slip, Style>(
    slips: &[Slip],
    count: usize,
    advice: fn(Slip) -> &'static str,
    styles: fn(&[Slip]) -> Vec<Style>,
    predict: fn(&Grid, &[Slip], Style) -> PredictedOutput,
) -> Vec<Model>
where
    Slip: Copy + Send + Sync + 'static,
    Style: Copy + Send + Sync + 'static,
{
    let in_each_style = |chosen: Vec<Slip>| {
        styles(&chosen).into_iter().map(move |style| {
            let slips = chosen.clone();
            Model {
                advice: slips.iter().copied().map(advice).collect(),
                predict: Box::new(move |grid| predict(grid, &slips, style)),
            }
        })
    };
    combinations(slips, count).into_iter().flat_map(in_each_style).collect()
}

fn combinations<Slip: Copy>(slips: &[Slip], count: usize) -> Vec<Vec<Slip>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for (index, slip) in slips.iter().enumerate() {
        let rests = combinations(&slips[index + 1..], count - 1).into_iter();
        let rests =
            rests.filter(|rest| rest.iter().all(|it| discriminant(it) != discriminant(slip)));
        all.extend(rests.map(|rest| [vec![*slip], rest].concat()));
    }
    all
}
