//! Reads numbers and units as siunitx and numprint set them, such as `\SI{5}{\metre}`.

use itertools::Itertools;

use super::token::{Kind, Token, option, spelling, split};
use super::{Reader, symbols};
use crate::document::{Maths, Shape, Space, Span, TIGHT_COMMA};

const COMMANDS: &str = "num tablenum numprint SI qty si unit ang numlist numrange numproduct \
    SIlist qtylist SIrange qtyrange qtyproduct percent";

/// Each name, and then what it prints.
const UNITS: &str = "metre m meter m second s gram g kilogram kg litre L liter L hour h minute min \
    day d ampere A kelvin K mole mol candela cd newton N joule J watt W volt V ohm Ω hertz Hz \
    pascal Pa coulomb C farad F tesla T henry H radian rad tonne t hectare ha bar bar decibel dB \
    electronvolt eV byte B bit bit percent % degree ° arcminute ′ arcsecond ″ celsius °C \
    degreeCelsius °C siemens S weber Wb lumen lm lux lx becquerel Bq gray Gy sievert Sv katal kat \
    steradian sr dalton Da neper Np angstrom Å astronomicalunit au um µm us µs";
/// The same, for what joins on to the unit after it.
const PREFIXES: &str = "atto a femto f pico p nano n micro µ milli m centi c deci d deca da deka da \
    hecto h kilo k mega M giga G tera T peta P exa E kibi Ki mebi Mi gibi Gi per /";

#[derive(Clone)]
pub struct NumberStyle {
    separator: String,
    decimal_marker: String,
    /// The signs that are passed over in the number as it is typed.
    ignored: String,
    fewest_grouped: usize,
}

impl Default for NumberStyle {
    fn default() -> Self {
        let (separator, decimal_marker) = (Space::Thin.text().into(), ".".into());
        Self { separator, decimal_marker, ignored: String::new(), fewest_grouped: 5 }
    }
}

pub fn is_quantity(name: &str) -> bool {
    COMMANDS.split(' ').contains(&name)
}

impl NumberStyle {
    fn set(&mut self, options: &[Token]) {
        let printed = |token: &Token| match token.name() {
            Some(name) => symbols::in_text(name).map(str::to_owned),
            None => token.character().filter(|c| *c != ' ').map(String::from),
        };
        let value =
            |key| Some(option(options, key)?.iter().filter_map(printed).collect::<String>());
        for (key, setting) in [
            ("group-separator", &mut self.separator),
            ("output-decimal-marker", &mut self.decimal_marker),
            ("input-ignore", &mut self.ignored),
        ] {
            value(key).into_iter().for_each(|value| *setting = value);
        }
        if let Some(fewest) = value("group-minimum-digits").and_then(|it| it.parse().ok()) {
            self.fewest_grouped = fewest;
        }
        if matches!(value("group-digits").as_deref(), Some("false" | "none")) {
            self.fewest_grouped = usize::MAX;
        }
    }

    fn number(&self, tokens: &[Token], whole: Span) -> Vec<Maths> {
        let mut signs = Vec::new();
        for token in tokens.iter().filter(|token| !token.is_blank() && !token.is(",")) {
            match (token.character(), token.name()) {
                (Some(c), _) if !self.ignored.contains(c) => signs.push((c, token.span)),
                (_, Some(name)) => match symbols::in_text(name) {
                    Some(text) => signs.extend(text.chars().map(|c| (c, token.span))),
                    None => return vec![Maths::new(Shape::Unknown(name.to_string()), whole)],
                },
                _ if matches!(token.kind, Kind::Unknown(_)) => {
                    return vec![Maths::new(Shape::Unknown("num".into()), whole)];
                }
                _ => {}
            }
        }
        let Some(at) = signs.iter().position(|(c, _)| "eEdD".contains(*c)) else {
            return self.digits(&signs);
        };
        let (mut row, span) = (self.digits(&signs[..at]), signs[at].1);
        let has_digits = signs[..at].iter().any(|(c, _)| c.is_ascii_digit());
        row.push(Maths::symbols(if has_digits { "×10" } else { "10" }, span));
        let power = signs[at + 1..].iter().filter(|(c, _)| *c != '+');
        let power = power.map(|&(c, span)| Maths::symbols(c, span)).collect();
        row.push(Maths::new(
            Shape::Raised(power),
            signs[at..].iter().fold(span, |all, it| all.through(it.1)),
        ));
        row
    }

    /// Only the whole part is grouped, as a gap among decimals changes nothing that is read.
    fn digits(&self, signs: &[(char, Span)]) -> Vec<Maths> {
        let mark = |text: &str, span| match text {
            "," => Maths::symbols(TIGHT_COMMA, span),
            _ if text.trim().is_empty() || text == "~" => {
                Maths::new(Shape::Space(Space::Thin), span)
            }
            _ => Maths::symbols(text, span),
        };
        let mut row = Vec::new();
        let (mut is_decimal, mut follows_digit) = (false, false);
        for run in signs.chunk_by(|a, b| a.0.is_ascii_digit() && b.0.is_ascii_digit()) {
            let (first, span) = run[0];
            if matches!(first, '.' | ',') {
                row.extend((!follows_digit).then(|| Maths::symbols("0", span)));
                row.push(mark(&self.decimal_marker, span));
            } else {
                let is_grouped =
                    !is_decimal && run.len() >= self.fewest_grouped && !self.separator.is_empty();
                for (index, &(c, span)) in run.iter().enumerate() {
                    if is_grouped && index > 0 && (run.len() - index) % 3 == 0 {
                        row.push(mark(&self.separator, Span { end: span.start, ..span }));
                    }
                    row.push(Maths::symbols(c, span));
                }
            }
            (is_decimal, follows_digit) = (matches!(first, '.' | ','), first.is_ascii_digit());
        }
        row
    }
}

impl Reader<'_, '_> {
    pub(super) fn set_up_numbers(&mut self) {
        let options = self.input.argument();
        self.number_style.set(&options);
    }

    pub(super) fn quantity_in_text(&mut self, name: &str, token: &Token) {
        let row = self.quantity_in_maths(name, token);
        let texts = row.iter().map(|maths| match &maths.shape {
            Shape::Symbols(text) if text == TIGHT_COMMA => Some(","),
            Shape::Symbols(text) | Shape::Words(text) => Some(text.as_str()),
            Shape::Space(space) => Some(space.text()),
            _ => None,
        });
        match texts.collect::<Option<Vec<_>>>() {
            Some(texts) => {
                texts.iter().zip(&row).for_each(|(text, it)| self.printer.text(text, it.span))
            }
            None => self.printer.formula(row, false, self.since(token)),
        }
    }

    pub(super) fn quantity_in_maths(&mut self, name: &str, token: &Token) -> Vec<Maths> {
        // The physics package has a `\qty` too, which only sizes the brackets that follow.
        let [has_physics, has_siunitx] =
            ["physics.sty", "siunitx.sty"].map(|it| self.packages.contains(it));
        let is_sizing = has_physics && !has_siunitx;
        if name == "qty" && is_sizing && self.input.is_at(&Kind::Open) {
            let brace = |sign| vec![Maths::symbols(sign, token.span)];
            return [brace("{"), self.operand(), brace("}")].concat();
        } else if name == "qty" && (is_sizing || self.input.is_at(&Kind::Char('('))) {
            return Vec::new();
        } else if name == "percent" {
            return vec![Maths::symbols("%", token.span)];
        }
        let (mut style, options) =
            (self.number_style.clone(), self.input.optional().unwrap_or_default());
        if name == "numprint" {
            (style.separator, style.fewest_grouped) = (",".into(), 4);
        }
        style.set(&options);
        let count = match name {
            "si" | "unit" => 0,
            _ => 1 + usize::from(name.ends_with("range")),
        };
        let arguments = (0..count).map(|_| self.input.argument()).collect_vec();
        let prefix = (name == "SI").then(|| self.input.optional()).flatten().unwrap_or_default();
        let unit = match name {
            "numprint" => options,
            "num" | "tablenum" | "ang" => Vec::new(),
            _ if name.starts_with("num") => Vec::new(),
            _ => self.input.argument(),
        };
        let span = self.since(token);
        let [prefix, unit] = [prefix, unit].map(|tokens| self.unit(tokens, span));
        let arguments = arguments.into_iter().map(|tokens| self.expanded(tokens)).collect_vec();
        let divider = if name.ends_with("product") { 'x' } else { ';' };
        let numbers = arguments.iter().flat_map(|tokens| split(tokens, divider)).collect_vec();
        let mut row = if numbers.is_empty() {
            unit.iter().cloned().collect()
        } else {
            Vec::from_iter(prefix)
        };
        for (index, number) in numbers.iter().enumerate() {
            let words = |text: &str| Maths::new(Shape::Words(text.into()), span);
            row.extend(match name {
                _ if index == 0 || name == "ang" => None,
                _ if divider == 'x' => Some(Maths::symbols("×", span)),
                _ if name.ends_with("range") => Some(words(" to ")),
                _ => Some(words(if index + 1 == numbers.len() { " and " } else { ", " })),
            });
            row.extend(style.number(number, span));
            if name == "ang" && !spelling(number).is_empty() {
                row.push(Maths::symbols(["°", "′", "″"][index.min(2)], span));
            } else if let Some(unit) = &unit {
                let is_angle = matches!(&unit.shape, Shape::Symbols(sign) if sign == "°");
                row.extend((!is_angle).then(|| Maths::new(Shape::Space(Space::Thin), unit.span)));
                row.push(unit.clone());
            }
        }
        row
    }

    fn unit(&mut self, tokens: Vec<Token>, whole: Span) -> Option<Maths> {
        let span = tokens.iter().map(|token| token.span).reduce(Span::through).unwrap_or(whole);
        let (mut text, mut power, mut is_raised) = (String::new(), "", false);
        let mut follows_unit = false;
        for token in self.expanded(tokens) {
            match (token.name().map(|name| &**name), token.character()) {
                (Some("square"), _) => power = "²",
                (Some("cubic"), _) => power = "³",
                (Some("squared"), _) => text.push('²'),
                (Some("cubed"), _) => text.push('³'),
                (Some("tothe"), _) | (_, Some('^')) => is_raised = true,
                (Some(name), _) => {
                    let [prefix, unit] = [PREFIXES, UNITS].map(|table| {
                        table.split(' ').tuples().find(|(known, _)| *known == name).map(|it| it.1)
                    });
                    if follows_unit && name != "per" && prefix.or(unit).is_some() {
                        text.push(' ');
                    }
                    text += prefix.or(unit).or(symbols::in_text(name)).unwrap_or(name);
                    if prefix.is_none() {
                        text += std::mem::take(&mut power);
                    }
                    follows_unit = unit.is_some();
                }
                (_, Some(c)) => {
                    let raised =
                        "0123456789-".chars().zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars()).find(|it| it.0 == c);
                    is_raised &= raised.is_some();
                    follows_unit &= is_raised;
                    text.push(
                        raised
                            .filter(|_| is_raised)
                            .map_or(if ".~".contains(c) { ' ' } else { c }, |it| it.1),
                    );
                }
                _ => {}
            }
        }
        let text = text.trim().to_owned() + power;
        let is_sign = matches!(&*text, "%" | "°" | "$" | "£" | "€");
        (!text.is_empty()).then(|| {
            Maths::new(if is_sign { Shape::Symbols(text) } else { Shape::Words(text) }, span)
        })
    }
}
