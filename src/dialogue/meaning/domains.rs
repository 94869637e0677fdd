//! Variables and the values that they range over. Each pattern adds a dimension to the grid.

use itertools::Itertools;

use super::dry_run::DryRun;
use super::quantity::{Atom, Quantity, kind, tag};
use super::state::Role;
use super::translation::{Notes, Translation};
use crate::dialogue::engine::{Arithmetic, Term};
use crate::dialogue::error::{Result, Span};
use crate::dialogue::language::syntax::{Expression, Form, Item};

/// The most values that a range may add to a set with other members. On its own it is never listed.
const MOST_LISTED: usize = 1_000_000;

impl DryRun<'_> {
    pub(super) fn declare(
        &mut self,
        line: &Span,
        patterns: &[Vec<Span>],
        domain: &[Item],
    ) -> Result<()> {
        let members = match domain {
            [Item { last: Some(_), .. }] => Vec::new(),
            _ => self.members(domain)?,
        };
        for names in patterns {
            let quantity = match domain {
                [Item { first, last: Some(last) }] => self.range(line, first, last)?,
                _ => {
                    let position = self.dimension(members.len() as u64);
                    tabulate(&members.iter().collect_vec(), &position)
                }
            };
            let quantities = match quantity {
                _ if names.len() == 1 => vec![quantity],
                Quantity::Tuple(columns) if columns.len() == names.len() => columns,
                other => {
                    let (wanted, found) = (names.len(), other.description());
                    let message =
                        format!("type mismatch: these are {wanted} names, but each row is {found}");
                    return Err(names[0].through(&names[wanted - 1]).error(message));
                }
            };
            for (name, quantity) in names.iter().zip(quantities) {
                self.state.variables.push((name.text().to_owned(), quantity.clone()));
                self.state.bind(name, Role::Variable, quantity, Notes::default())?;
            }
        }
        Ok(())
    }

    fn dimension(&mut self, size: u64) -> Term {
        self.sizes.push(size);
        Term::position(self.sizes.len() - 1, size.saturating_sub(1) as i64)
    }

    /// Ends that depend on other variables, as in `y in x..N`, become a condition on a wider range.
    fn range(&mut self, line: &Span, first: &Expression, last: &Expression) -> Result<Quantity> {
        let mut translation = Translation::new(&mut self.state, None);
        let ((first, last), notes) =
            translation.separately(|it| Ok((it.number(first)?, it.number(last)?)))?;
        self.state.check_constant(&notes.fault)?;
        let (low, high) = (first.extremes().0, last.extremes().1);
        let size = i64::try_from((i128::from(high) - i128::from(low) + 1).max(0))
            .map_err(|_| self.limits.too_many_worlds("there are too many values"))?;
        let value = self.dimension(size as u64).apply(Arithmetic::Add, &Term::number(low));
        self.require(line, value.less(&first).or(&last.less(&value)).not(), notes)?;
        Ok(Quantity::number(value))
    }

    /// The members of a set, each once. They are constants, and all of one shape.
    fn members(&mut self, domain: &[Item]) -> Result<Vec<Quantity>> {
        let mut members: Vec<Quantity> = Vec::new();
        for Item { first, last } in domain {
            let known = members.len();
            if let Some(last) = last {
                let numbers = self.constant(first)?..=self.constant(last)?;
                if numbers.clone().nth(MOST_LISTED.saturating_sub(known)).is_some() {
                    let message = format!(
                        "a set can list at most {MOST_LISTED} values; use one range and `where`"
                    );
                    return Err(first.span.through(&last.span).error(message));
                }
                members.extend(numbers.map(|number| Quantity::number(Term::number(number))));
            } else {
                self.declare_symbols(first)?;
                let (member, notes) = self.state.translate(first)?;
                self.check_constant(&first.span, &member.parts(), &notes)?;
                members.push(member);
            }
            if let Some(new) = members.get(known).filter(|new| !same_shape(new, &members[0])) {
                let (this, that) = (new.description(), members[0].description());
                return Err(first
                    .span
                    .error(format!("type mismatch: this is {this}, but the first is {that}")));
            }
        }
        let values = |member: &Quantity| member.parts().iter().map(Term::constant).collect_vec();
        Ok(members.into_iter().unique_by(values).collect())
    }

    fn declare_symbols(&mut self, member: &Expression) -> Result<()> {
        match &member.form {
            Form::Tuple(members) => {
                members.iter().try_for_each(|member| self.declare_symbols(member))
            }
            Form::Name(name) if !self.state.names.contains_key(name.text()) => {
                let symbol = Quantity::tagged(
                    kind::SYMBOL,
                    tag::FIRST_SYMBOL + self.state.symbols.len() as i64,
                );
                self.state.symbols.push(name.text().to_owned());
                self.state.bind(name, Role::Symbol, symbol, Notes::default())
            }
            _ => Ok(()),
        }
    }
}

fn same_shape(a: &Quantity, b: &Quantity) -> bool {
    match (a, b) {
        (Quantity::Tuple(a), Quantity::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_shape(a, b))
        }
        (Quantity::Tuple(_), _) | (_, Quantity::Tuple(_)) => false,
        _ => true,
    }
}

/// The quantity that is each of these constants at its position.
fn tabulate(members: &[&Quantity], position: &Term) -> Quantity {
    if let Some(Quantity::Tuple(first)) = members.first() {
        let column = |at: usize| {
            let cells = members.iter().filter_map(|member| match member {
                Quantity::Tuple(row) => row.get(at),
                _ => None,
            });
            tabulate(&cells.collect_vec(), position)
        };
        return Quantity::Tuple((0..first.len()).map(column).collect());
    }
    let atoms = members.iter().filter_map(|member| member.atom()).collect_vec();
    let Some(kinds) = atoms.iter().map(|atom| atom.kinds).reduce(|a, b| a | b) else {
        return Quantity::number(position.clone());
    };
    let column = |part: fn(&Atom) -> &Term| {
        position.entry_of(atoms.iter().filter_map(|atom| part(atom).constant()).collect())
    };
    Quantity::Atom(Atom {
        kinds,
        tag: column(|atom| &atom.tag),
        number: column(|atom| &atom.number),
    })
}
