//! The surviving worlds, and what expressions come to in them, as tables of values.

use itertools::Itertools;

use super::quantity::Quantity;
use super::state::State;
use super::translation::Translation;
use crate::dialogue::engine::{Term, Worlds};
use crate::dialogue::error::Result;
use crate::dialogue::language::syntax::Expression;
use crate::dialogue::{Table, Value};

impl State {
    /// The surviving worlds, up to `most` of them.
    pub fn survivors(&self, most: usize) -> Table {
        self.table(&self.worlds, &self.variables, most)
    }

    /// The surviving worlds that meet all the conditions, up to `most` of them.
    pub fn survivors_where(&mut self, conditions: &[Expression], most: usize) -> Result<Table> {
        let mut worlds = self.worlds.clone();
        for condition in conditions {
            let (truth, notes) =
                Translation::new(self, None).separately(|it| it.truth(condition))?;
            self.check(&worlds, &notes.fault)?;
            worlds = self.space.filter(&worlds, &truth);
        }
        Ok(self.table(&worlds, &self.variables, most))
    }

    /// The different values that the expressions take in the surviving worlds, up to `most`.
    pub fn find(&mut self, expressions: &[&Expression], most: usize) -> Result<Table> {
        let mut columns = Vec::new();
        for expression in expressions.iter().unique_by(|expression| expression.span.quoted()) {
            let (quantity, notes) =
                self.translate(expression).map_err(|e| e.at(&expression.span))?;
            self.check(&self.worlds, &notes.fault)?;
            columns.push((expression.span.quoted(), quantity));
        }
        Ok(self.table(&self.space.representatives(&self.worlds, &parts(&columns))?, &columns, most))
    }

    fn table(&self, worlds: &Worlds, columns: &[(String, Quantity)], most: usize) -> Table {
        let read = |row: Vec<i64>| {
            let mut row = row.into_iter();
            columns.iter().map(|(_, quantity)| quantity.read(&mut row, &self.symbols)).collect()
        };
        Table {
            names: columns.iter().map(|(name, _)| name.clone()).collect(),
            rows: self.space.list(worlds, &parts(columns), most).into_iter().map(read).collect(),
            count: worlds.count(),
        }
    }

    /// A quantity's value in a set of one world.
    pub fn value_in(&self, world: &Worlds, quantity: &Quantity) -> Value {
        quantity
            .read(&mut self.space.values_in(world, &quantity.parts()).into_iter(), &self.symbols)
    }

    /// A set of one world, as `x = 4, y = 13`.
    pub fn describe(&self, world: &Worlds) -> String {
        self.table(world, &self.variables, 1).assignments().join("")
    }
}

pub(super) fn parts(columns: &[(String, Quantity)]) -> Vec<Term> {
    columns.iter().flat_map(|(_, quantity)| quantity.parts()).collect()
}
