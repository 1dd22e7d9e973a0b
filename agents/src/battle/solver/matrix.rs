//! Zero-sum matrix games.
//!
//! A duel has tens of thousands of them, each dense and at most 25 by 25, so this is the simplex
//! method on one small tableau. A general sparse solver would spend longer setting each one up.

use sandtable_rules::Side;

/// Differences below this are rounding.
const EPSILON: f64 = 1e-10;
/// After this many pivots the rule for choosing them changes to one that cannot cycle.
const GREEDY_PIVOTS: usize = 100;

/// Blue's payoffs, from −1 to 1. Blue picks a row, and red a column.
pub(super) struct Matrix {
    pub(super) columns: usize,
    pub(super) payoffs: Vec<f64>,
}

pub(super) struct Equilibrium {
    pub(super) value: f64,
    /// The probability of each row, and then of each column.
    pub(super) mixes: [Vec<f64>; 2],
}

impl Matrix {
    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.payoffs.chunks_exact(self.columns)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = f64> {
        self.payoffs[column..].iter().step_by(self.columns).copied()
    }

    /// The payoff when `side` takes its option `own`, and the enemy its option `other`.
    pub(super) fn payoff(&self, side: Side, own: usize, other: usize) -> f64 {
        match side {
            Side::Blue => self.payoffs[own * self.columns + other],
            Side::Red => -self.payoffs[other * self.columns + own],
        }
    }

    /// Where only one pick is slow, puts the other side's best second pick in the cell.
    pub(super) fn allow_second_picks(&mut self, [slow_rows, slow_columns]: [&[bool]; 2]) {
        let answered_row =
            |(row, &slow): (&[f64], &bool)| slow.then(|| row.iter().copied().fold(1.0, f64::min));
        let answered_column = |(column, &slow): (usize, &bool)| {
            slow.then(|| self.column(column).fold(-1.0, f64::max))
        };
        let rows = Vec::from_iter(self.rows().zip(slow_rows).map(answered_row));
        let columns = Vec::from_iter(slow_columns.iter().enumerate().map(answered_column));
        for (cells, row) in self.payoffs.chunks_exact_mut(self.columns).zip(rows) {
            for (cell, &column) in cells.iter_mut().zip(&columns) {
                *cell = row.xor(column).unwrap_or(*cell);
            }
        }
    }

    pub(super) fn solve(&self) -> Equilibrium {
        self.saddle_point().unwrap_or_else(|| Tableau::new(self).solve())
    }

    fn saddle_point(&self) -> Option<Equilibrium> {
        let first_best = |best: (usize, f64), next: (usize, f64)| {
            if next.1 > best.1 + EPSILON { next } else { best }
        };
        let floors = self.rows().map(|row| row.iter().copied().fold(1.0, f64::min));
        let ceilings = (0..self.columns).map(|column| self.column(column).fold(-1.0, f64::max));
        let (row, floor) = floors.enumerate().reduce(first_best)?;
        let (column, ceiling) = ceilings.map(|ceiling| -ceiling).enumerate().reduce(first_best)?;
        let pure =
            |count: usize, taken| (0..count).map(|option| f64::from(option == taken)).collect();
        (-ceiling - floor < EPSILON).then(|| Equilibrium {
            value: self.payoffs[row * self.columns + column],
            mixes: [pure(self.payoffs.len() / self.columns, row), pure(self.columns, column)],
        })
    }
}

/// Red's linear program: with the payoffs raised to be positive, the largest sum of weights on the
/// columns under which no row pays more than 1. Its dual is blue's.
struct Tableau {
    /// A row for each of blue's options and one for the objective; the last column is the bounds.
    cells: Vec<f64>,
    width: usize,
    /// Whose option each row, and each column, stands for now.
    labels: [Vec<(Side, usize)>; 2],
}

impl Tableau {
    const RAISE: f64 = 2.0;

    fn new(matrix: &Matrix) -> Tableau {
        let rows = matrix.payoffs.len() / matrix.columns;
        let width = matrix.columns + 1;
        let mut cells = Vec::with_capacity((rows + 1) * width);
        for row in matrix.rows() {
            cells.extend(row.iter().map(|payoff| payoff + Tableau::RAISE).chain([1.0]));
        }
        cells.extend(std::iter::repeat_n(-1.0, matrix.columns).chain([0.0]));
        let labels = |side, count| (0..count).map(|option| (side, option)).collect();
        Tableau {
            cells,
            width,
            labels: [labels(Side::Blue, rows), labels(Side::Red, matrix.columns)],
        }
    }

    fn solve(mut self) -> Equilibrium {
        let mut pivots = 0;
        while let Some((row, column)) = self.next_pivot(pivots < GREEDY_PIVOTS) {
            self.pivot(row, column);
            pivots += 1;
        }
        let objective = self.cells.len() - self.width;
        let total = self.cells[self.cells.len() - 1];
        let mut mixes = [0, 1].map(|side| vec![0.0; self.labels[side].len()]);
        for (column, &(_, option)) in
            self.labels[1].iter().enumerate().filter(|(_, l)| l.0 == Side::Blue)
        {
            mixes[0][option] = (self.cells[objective + column] / total).max(0.0);
        }
        for (row, &(_, option)) in
            self.labels[0].iter().enumerate().filter(|(_, l)| l.0 == Side::Red)
        {
            mixes[1][option] = (self.cells[(row + 1) * self.width - 1] / total).max(0.0);
        }
        Equilibrium { value: 1.0 / total - Tableau::RAISE, mixes }
    }

    /// The steepest column if `greedy`, and else the first that gains, as Bland's rule has it.
    fn next_pivot(&self, greedy: bool) -> Option<(usize, usize)> {
        let rank = |(side, option): (Side, usize)| (side == Side::Blue, option);
        let objective = &self.cells[self.cells.len() - self.width..];
        let gaining = (0..self.width - 1).filter(|&column| objective[column] < -EPSILON);
        let column = match greedy {
            true => gaining.min_by(|&a, &b| objective[a].total_cmp(&objective[b]))?,
            false => gaining.min_by_key(|&column| rank(self.labels[1][column]))?,
        };
        let rows = self.cells.chunks_exact(self.width).zip(&self.labels[0]).enumerate();
        let bounding = rows.filter(|(_, (cells, _))| cells[column] > EPSILON);
        let ratios = bounding.map(|(row, (cells, &label))| {
            (cells[self.width - 1].max(0.0) / cells[column], rank(label), row)
        });
        let (.., row) = ratios.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        Some((row, column))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let (above, rest) = self.cells.split_at_mut(row * self.width);
        let (pivot_row, below) = rest.split_at_mut(self.width);
        let scale = 1.0 / std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell *= scale);
        for other in above.chunks_exact_mut(self.width).chain(below.chunks_exact_mut(self.width)) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&*pivot_row).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        let [rows, columns] = &mut self.labels;
        std::mem::swap(&mut rows[row], &mut columns[column]);
    }
}

#[cfg(test)]
mod tests {
    use sandtable_rules::Dice;

    use super::*;

    #[test]
    fn an_uneven_game_of_matching_pennies_has_its_known_solution() {
        let solved = Matrix { columns: 2, payoffs: vec![1.0, -0.5, -0.5, 0.0] }.solve();
        assert!((solved.value + 0.125).abs() < 1e-12);
        assert!(solved.mixes.iter().all(|mix| (mix[0] - 0.25).abs() < 1e-12));
    }

    #[test]
    fn no_reply_gains_on_the_solution_even_among_many_ties() {
        let mut dice = Dice::new(0);
        for game in 0..5_000 {
            let rows = 1 + dice.below(25);
            let columns = 1 + dice.below(25);
            let levels = [1, 2, 1000][game % 3];
            let payoffs = (0..rows * columns)
                .map(|_| f64::from(dice.within(-levels..=levels)) / f64::from(levels));
            let matrix = Matrix { columns, payoffs: payoffs.collect() };
            let Equilibrium { value, mixes } = matrix.solve();
            for (side, mix, replies) in
                [(Side::Blue, &mixes[0], columns), (Side::Red, &mixes[1], rows)]
            {
                assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-8);
                for reply in 0..replies {
                    let payoff: f64 = mix
                        .iter()
                        .enumerate()
                        .map(|(own, p)| p * matrix.payoff(side, own, reply))
                        .sum();
                    assert!(payoff > value * f64::from(side.sign()) - 1e-8, "game {game}");
                }
            }
        }
    }

    #[test]
    fn a_slow_pick_meets_the_best_answer_unless_the_other_is_slow_too() {
        let mut matrix = Matrix { columns: 2, payoffs: vec![0.1, 0.2, 0.3, 0.4] };
        matrix.allow_second_picks([&[true, false], &[false, true]]);
        assert_eq!(matrix.payoffs, [0.1, 0.2, 0.3, 0.4]);
        matrix.allow_second_picks([&[false, true], &[true, false]]);
        assert_eq!(matrix.payoffs, [0.3, 0.2, 0.3, 0.3]);
    }
}
