//! Edits inside one line: an operator, a sign, a neighbouring name, a number, a swap.

use ruff_python_ast::{Expr, ExprCall, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::Odds::{Blunt, Possible, Remote, Usual};
use super::terms::Sort;
use super::{Editor, Slip};
use crate::outline::{is_stored, kept_name, last_name};
use python::tokens::{self, Token};

/// A statement with more numbers than this is a table of data.
const MOST_NUMBERS: usize = 12;
const MOST_OTHER_NAMES: usize = 5;

/// What is often typed for what: the usual mistakes before the bar, and the possible ones after it.
const MISTAKEN: [(Slip, &str, &str); 44] = [
    (Slip::Comparison, "<", "> <= >= | == !="),
    (Slip::Comparison, ">", "< >= <= | == !="),
    (Slip::Comparison, "<=", ">= < > | =="),
    (Slip::Comparison, ">=", "<= > < | =="),
    (Slip::Comparison, "==", "!= | >= <= > <"),
    (Slip::Comparison, "!=", "== | > <"),
    (Slip::Sign, "+", "- | *"),
    (Slip::Sign, "-", "+ |"),
    (Slip::Sign, "*", "/ | + //"),
    (Slip::Sign, "/", "* | //"),
    (Slip::Sign, "//", "* | / %"),
    (Slip::Sign, "%", "| // *"),
    (Slip::Sign, "+=", "-= | *="),
    (Slip::Sign, "-=", "+= |"),
    (Slip::Sign, "*=", "/= | +="),
    (Slip::Sign, "/=", "*= |"),
    (Slip::Logic, "and", "or |"),
    (Slip::Logic, "or", "and |"),
    (Slip::Value, "True", "False |"),
    (Slip::Value, "False", "True |"),
    (Slip::Keyword, "while", "if |"),
    (Slip::Keyword, "elif", "| if"),
    (Slip::Keyword, "break", "| continue"),
    (Slip::Keyword, "continue", "| break"),
    (Slip::Name, "min", "max |"),
    (Slip::Name, "max", "min |"),
    (Slip::Name, "any", "all |"),
    (Slip::Name, "all", "any |"),
    (Slip::Name, "x", "y | left right"),
    (Slip::Name, "y", "x | top bottom"),
    (Slip::Name, "left", "right | x top"),
    (Slip::Name, "right", "left | x bottom"),
    (Slip::Name, "top", "bottom | y left"),
    (Slip::Name, "bottom", "top | y right"),
    (Slip::Name, "centerx", "centery |"),
    (Slip::Name, "centery", "centerx |"),
    (Slip::Name, "pos", "midbottom topleft |"),
    (Slip::Name, "center", "midbottom topleft |"),
    (Slip::Name, "topleft", "pos midbottom | center"),
    (Slip::Name, "midbottom", "pos topleft | center"),
    (Slip::Name, "midtop", "midbottom |"),
    (Slip::Name, "bottomleft", "topleft | midbottom"),
    (Slip::Name, "flip_x", "flip_y |"),
    (Slip::Name, "flip_y", "flip_x |"),
];
/// The library's names that come in pairs.
const OPPOSITES: [[&str; 2]; 9] = [
    ["WIDTH", "HEIGHT"],
    ["width", "height"],
    ["LEFT", "RIGHT"],
    ["UP", "DOWN"],
    ["up", "down"],
    ["a", "d"],
    ["A", "D"],
    ["w", "s"],
    ["W", "S"],
];
const SIDES: [[&str; 2]; 8] = [
    ["left", "right"],
    ["top", "bottom"],
    ["a", "d"],
    ["min", "max"],
    ["<", ">"],
    ["<=", ">="],
    ["-", "+"],
    ["-=", "+="],
];

fn opposite<'p>(word: &str, pairs: &[[&'p str; 2]]) -> Option<&'p str> {
    let pair = pairs.iter().find(|pair| pair.contains(&word))?;
    Some(pair[usize::from(pair[0] == word)])
}

/// The same code for the other side. 0 is the window's border only beside `left` or `right`.
pub fn mirrored(code: &str) -> String {
    let is_about_edges = code.contains(".left") || code.contains(".right");
    let mut twin = code.to_owned();
    for token in tokens::of(code).iter().rev() {
        let border = opposite(token.text, &[["0", "WIDTH"]]).filter(|_| is_about_edges);
        if let Some(other) = opposite(token.text, &SIDES).or(border) {
            twin.replace_range(token.bytes(), other);
        }
    }
    twin
}

/// The same code for the other axis.
pub fn turned(code: &str) -> String {
    let mut twin = code.to_owned();
    for token in tokens::of(code)
        .iter()
        .rev()
        .filter(|it| it.word().is_some())
    {
        let (stem, last) = token
            .text
            .split_at(token.text.floor_char_boundary(token.text.len() - 1));
        let letter = opposite(last, &[["x", "y"], ["X", "Y"]])
            .filter(|_| stem.len() < 2 || stem.ends_with('_'));
        if let Some(letter) = letter {
            twin.replace_range(token.bytes(), &format!("{stem}{letter}"));
        }
    }
    twin
}

fn range_of(token: &Token) -> TextRange {
    TextRange::at(TextSize::new(token.start as u32), TextSize::of(token.text))
}

fn is_alike(name: &str, other: &str) -> bool {
    let is_close = strsim::osa_distance(name, other) <= 1 + name.len() / 5;
    name.len() > 1 && other.len() > 1 && is_close
}

impl<'a> Editor<'_, 'a> {
    pub(super) fn change_the_line(&mut self, wrong_numbers: &[(f64, f64)]) {
        let (statement, range) = (self.statement(), self.unit.range);
        let parts = statement.expressions.iter().copied();
        let parts = Vec::from_iter(parts.filter(|it| range.contains_range(it.range())));
        let numbers = parts.iter().filter(|it| it.is_number_literal_expr());
        for &number in numbers.clone() {
            let typed = self.outline.text(number).parse();
            for (_, right) in wrong_numbers.iter().filter(|it| Ok(it.0) == typed) {
                self.replace(number, right.to_string(), Slip::Number, Usual);
                self.edits
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.distance = 0);
            }
        }
        if numbers.count() > MOST_NUMBERS || statement.definition().is_some() {
            return;
        }
        self.change_the_statement();
        let first = self
            .tokens
            .partition_point(|it| it.start < range.start().to_usize());
        let tokens = self.tokens[first..].iter();
        for token in tokens.take_while(|it| it.start < range.end().to_usize()) {
            self.change_a_word(token, &parts);
        }
        for test in statement
            .tests()
            .into_iter()
            .filter(|it| range.contains_range(it.range()))
        {
            self.change_a_test(test);
        }
        parts.into_iter().for_each(|part| self.change_a_part(part));
    }

    fn change_a_word(&mut self, token: &Token, parts: &[&Expr]) {
        let (range, first) = (range_of(token), self.edits.len());
        if let Some(other) = opposite(token.text, &OPPOSITES) {
            self.replace(range, other, Slip::Name, Usual);
        }
        for (slip, _, others) in MISTAKEN.iter().filter(|it| it.1 == token.text) {
            for (others, odds) in others.split('|').zip([Usual, Possible]) {
                (others.split_whitespace()).for_each(|it| self.replace(range, it, *slip, odds));
            }
        }
        match token.text {
            "not" => self.replace(range, "", Slip::Logic, Usual),
            "in" if !self.statement().stmt.is_for_stmt() => {
                self.replace(range, "not in", Slip::Logic, Usual)
            }
            "is" => self.replace(range, "is not", Slip::Logic, Usual),
            "+=" | "-=" => self.replace(range, "=", Slip::Equals, Usual),
            "==" if self.statement().stmt.is_expr_stmt() => {
                self.replace(range, "=", Slip::Equals, Usual)
            }
            "if" if self.follows_an_if() => self.replace(range, "elif", Slip::Keyword, Possible),
            _ => {}
        }
        // A symbol is quoted with what stands round it.
        let around = parts
            .iter()
            .rfind(|it| it.range().contains_range(range) && it.range() != range);
        let whole = self
            .outline
            .text(around.map_or(self.unit.range, Ranged::range));
        for edit in &mut self.edits[first..] {
            if !matches!(edit.slip, Slip::Name | Slip::Value) {
                edit.subject = whole.into();
            }
        }
    }

    fn follows_an_if(&self) -> bool {
        let previous = self.outline.previous(self.unit.statement);
        previous.is_some_and(|it| self.outline.statements[it].stmt.is_if_stmt())
    }

    fn change_the_statement(&mut self) {
        let (outline, statement) = (self.outline, self.statement());
        let text = outline.text(self.unit.range);
        let value = match statement.stmt {
            Stmt::Assign(assign) => &assign.value,
            Stmt::AugAssign(assign) => &assign.value,
            Stmt::Return(leave) if let Some(value) = &leave.value => value,
            Stmt::Expr(only) => return self.use_an_answer(&only.value),
            _ => return,
        };
        let typed = outline.text(&**value);
        if let Some((target, _)) = statement
            .assignment()
            .filter(|_| statement.parent.is_some())
        {
            let equals = TextRange::new(target.end(), value.start());
            if !matches!(**value, Expr::BooleanLiteral(_) | Expr::StringLiteral(_)) {
                self.replace(equals, " += ", Slip::Equals, Usual);
                self.replace(equals, " -= ", Slip::Equals, Possible);
            }
            if kept_name(value).is_some() {
                self.swap(statement.stmt, target, value);
            }
            if target.is_attribute_expr() && value.is_attribute_expr() {
                self.replace(statement.stmt, mirrored(text), Slip::Swap, Possible);
            }
        }
        let first = self.edits.len();
        match **value {
            Expr::Call(_) | Expr::BoolOp(_) | Expr::Compare(_) => {
                self.replace(&**value, format!("not ({typed})"), Slip::Logic, Possible)
            }
            Expr::UnaryOp(ref unary)
                if typed.starts_with('-') && kept_name(&unary.operand).is_some() =>
            {
                for sign in ["", "-"] {
                    let forced = format!("{sign}abs({})", outline.text(&*unary.operand));
                    self.replace(&**value, forced, Slip::Sign, Possible);
                }
            }
            _ if typed != "0" && !statement.stmt.is_aug_assign_stmt() => self.negate(value, Usual),
            _ => self.negate(value, Possible),
        }
        self.edits[first..]
            .iter_mut()
            .for_each(|edit| edit.subject = text.into());
    }

    fn negate(&mut self, value: &Expr, odds: super::Odds) {
        let first = match value {
            Expr::BinOp(sum) => &*sum.left,
            other => other,
        };
        if kept_name(first).is_some() || first.is_number_literal_expr() {
            self.replace(
                first,
                format!("-{}", self.outline.text(first)),
                Slip::Sign,
                odds,
            );
        }
    }

    /// A statement that only works something out.
    fn use_an_answer(&mut self, value: &Expr) {
        let (outline, text) = (self.outline, self.outline.text(value));
        match value {
            Expr::Name(_) | Expr::Attribute(_) => {
                self.replace(value, format!("{text}()"), Slip::Brackets, Usual)
            }
            Expr::BinOp(sum) => {
                let between = TextRange::new(sum.left.end(), sum.right.start());
                self.replace(
                    between,
                    format!(" {}= ", sum.op.as_str()),
                    Slip::Equals,
                    Usual,
                );
            }
            Expr::Call(call) if matches!(last_name(&call.func), Some("min" | "max")) => {
                for read in self.statement().reads().skip(1) {
                    self.replace(
                        value,
                        format!("{} = {text}", outline.text(read)),
                        Slip::Equals,
                        Usual,
                    );
                }
            }
            _ => {}
        }
        if self.statement().function.is_some() && outline.following(self.unit.statement).is_none() {
            let odds = if value.is_call_expr() { Remote } else { Usual };
            self.replace(value, format!("return {text}"), Slip::MissingReturn, odds);
        }
    }

    fn change_a_test(&mut self, test: &Expr) {
        let (text, terms) = (self.outline.text(test), self.terms);
        let chain = test.as_bool_op_expr();
        for part in chain.map_or(std::slice::from_ref(test), |chain| &chain.values) {
            if !part.is_unary_op_expr() {
                let odds = if part.is_compare_expr() {
                    Remote
                } else {
                    Usual
                };
                self.replace(
                    part,
                    format!("(not {})", self.outline.text(part)),
                    Slip::Logic,
                    odds,
                );
            }
        }
        let flags = terms
            .of_sort(Sort::Flag)
            .filter(|flag| !text.contains(&flag.text));
        for flag in flags.take(MOST_OTHER_NAMES) {
            for not in ["", "not "] {
                let odds = if flag.is_orphan { Usual } else { Remote };
                self.replace(
                    test,
                    format!("({text}) and {not}{}", flag.text),
                    Slip::MissingTest,
                    odds,
                );
            }
        }
        for truth in ["False", "True"] {
            self.replace(test, truth, Slip::Logic, Blunt);
        }
    }

    fn change_a_part(&mut self, part: &'a Expr) {
        let outline = self.outline;
        match part {
            Expr::NumberLiteral(_) => self.change_a_number(part),
            Expr::StringLiteral(_) => self.change_a_text(part),
            Expr::BinOp(sum) => self.replace(part, outline.text(&*sum.left), Slip::Extra, Remote),
            Expr::BoolOp(chain) if let [first, second] = &chain.values[..] => {
                for (kept, dropped) in [(first, second), (second, first)] {
                    self.replace(
                        part,
                        format!("({})", outline.text(kept)),
                        Slip::Extra,
                        Remote,
                    );
                    self.edits
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.subject = outline.text(dropped).into());
                }
            }
            Expr::If(choice) => self.swap(part, &choice.body, &choice.orelse),
            Expr::Tuple(pair) if let [first, second] = &pair.elts[..] => {
                self.swap(part, first, second)
            }
            Expr::Call(call) => self.change_a_call(call),
            Expr::Name(_) | Expr::Attribute(_) => self.change_a_name(part),
            _ => {}
        }
    }

    fn swap(&mut self, whole: impl Ranged, first: &Expr, second: &Expr) {
        let outline = self.outline;
        let middle = outline.text(TextRange::new(first.end(), second.start()));
        let text = [outline.text(second), middle, outline.text(first)].concat();
        let edit = self.add(
            first.range().cover(second.range()).into(),
            text,
            Slip::Swap,
            Possible,
        );
        edit.subject = outline.text(whole).into();
    }

    fn change_a_call(&mut self, call: &ExprCall) {
        let outline = self.outline;
        match (last_name(&call.func), &call.arguments.args[..]) {
            (Some("int" | "round" | "abs"), [only]) => self.replace(
                call,
                format!("({})", outline.text(only)),
                Slip::Extra,
                Possible,
            ),
            (Some("Actor" | "__init__"), [_, place]) => {
                for point in ["midbottom", "topleft"] {
                    self.replace(
                        place,
                        format!("{point}={}", outline.text(place)),
                        Slip::Keyword,
                        Possible,
                    );
                }
            }
            (Some("min" | "max"), _) => {}
            (_, args) => {
                (args.windows(2).take(3)).for_each(|two| self.swap(call, &two[0], &two[1]))
            }
        }
    }

    fn change_a_number(&mut self, part: &Expr) {
        let Ok(number) = self.outline.text(part).parse::<f64>() else {
            return;
        };
        let near = [
            number + 1.0,
            number - 1.0,
            0.0,
            number / 2.0,
            number * 2.0,
            number / 10.0,
        ];
        let far = [number * 10.0, 1.0, -number, number - 2.0, number + 2.0];
        let others = near
            .map(|it| (it, Possible))
            .into_iter()
            .chain(far.map(|it| (it, Remote)));
        for (other, odds) in others.filter(|it| it.0 != number) {
            self.replace(
                part,
                base::numbers::exact((other * 1e9).round() / 1e9),
                Slip::Number,
                odds,
            );
        }
        let terms = self.terms;
        for orphan in terms
            .of_sort(Sort::Number)
            .filter(|it| it.is_orphan)
            .take(2)
        {
            self.replace(part, &orphan.text, Slip::Value, Remote);
        }
    }

    /// The other texts that the program gives to the same name, or compares with it.
    fn change_a_text(&mut self, part: &Expr) {
        let statement = self.statement();
        let about = statement
            .targets()
            .chain(statement.reads())
            .filter_map(kept_name)
            .next();
        let code = self.code;
        for other in about
            .into_iter()
            .flat_map(|name| code.texts_beside(name))
            .take(MOST_OTHER_NAMES)
        {
            self.replace(part, other, Slip::Value, Possible);
        }
    }

    fn change_a_name(&mut self, part: &Expr) {
        let (text, terms) = (self.outline.text(part), self.terms);
        let name = last_name(part).unwrap_or_default();
        let is_called = self.outline.source[part.end().to_usize()..].starts_with('(');
        if self.code.defines(name) && !is_called && !is_stored(part) {
            self.replace(part, format!("{text}()"), Slip::Brackets, Usual);
        }
        let Some(own) = terms.find(text) else { return };
        let others = terms.of_sort(own.sort).filter(|it| it.text != text);
        let (alike, unlike): (Vec<_>, Vec<_>) = others
            .partition(|other| is_alike(text, &other.text) || other.text == format!("self.{text}"));
        for other in alike.into_iter().take(MOST_OTHER_NAMES) {
            self.replace(part, &other.text, Slip::Name, Usual);
        }
        for other in unlike.into_iter().take(MOST_OTHER_NAMES) {
            let odds = if other.is_orphan { Possible } else { Remote };
            self.replace(part, &other.text, Slip::Name, odds);
        }
    }
}
