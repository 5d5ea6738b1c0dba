//! The `match` statement. `builtins/patterns.py` takes sequences, mappings and instances apart for it.

use indexmap::IndexMap;
use ruff_python_ast::{
    Identifier, MatchCase, Pattern, PatternMatchClass, PatternMatchMapping, Singleton, StmtMatch,
};

use super::builder::{Compiler, JumpLabel};
use crate::data::code::{Comparison, Op};
use crate::data::signal::{Outcome, unsupported};
use crate::data::value::Value;

/// The unnamed locals of one `match`. Each case uses them afresh.
#[derive(Default)]
struct Scratch<'a> {
    locals: Vec<u16>,
    taken: usize,
    /// A name is set only once its whole pattern has matched, so its value waits in one of them.
    captures: IndexMap<&'a str, u16>,
}

impl Scratch<'_> {
    fn take(&mut self, compiler: &mut Compiler) -> u16 {
        if self.taken == self.locals.len() {
            self.locals.push(compiler.spare_local());
        }
        self.taken += 1;
        self.locals[self.taken - 1]
    }
}

impl<'a> Compiler<'a> {
    pub fn match_statement(&mut self, choice: &'a StmtMatch) -> Outcome<()> {
        let end = self.label();
        let subject = self.spare_local();
        self.expression(&choice.subject)?;
        self.emit(Op::StoreLocal(subject));
        let mut scratch = Scratch::default();
        for case in &choice.cases {
            let next = self.label();
            self.case(case, subject, next, &mut scratch)?;
            self.block(&case.body)?;
            self.jump(end);
            self.place(next);
        }
        self.place(end);
        Ok(())
    }

    fn case(
        &mut self,
        case: &'a MatchCase,
        subject: u16,
        next: JumpLabel,
        scratch: &mut Scratch<'a>,
    ) -> Outcome<()> {
        self.start_line(case);
        self.emit(Op::Nothing);
        scratch.taken = 0;
        self.pattern(&case.pattern, subject, next, scratch)?;
        self.at(&case.pattern);
        for (name, local) in scratch.captures.drain(..) {
            self.emit(Op::Local(local));
            self.store(name);
        }
        match &case.guard {
            Some(guard) => self.jump_if(guard, false, next),
            None => Ok(()),
        }
    }

    /// Jumps to `failed` unless the value in the local `subject` fits.
    fn pattern(
        &mut self,
        pattern: &'a Pattern,
        subject: u16,
        failed: JumpLabel,
        scratch: &mut Scratch<'a>,
    ) -> Outcome<()> {
        self.at(pattern);
        match pattern {
            Pattern::MatchValue(wanted) => {
                self.emit(Op::Local(subject));
                self.expression(&wanted.value)?;
                self.at(pattern);
                self.emit(Op::Compare(Comparison::Equal));
                self.emit(Op::JumpIf(false, failed.0));
            }
            Pattern::MatchSingleton(wanted) => {
                self.emit(Op::Local(subject));
                self.constant(match wanted.value {
                    Singleton::None => Value::None,
                    truth => Value::from(truth == Singleton::True),
                });
                self.emit(Op::Compare(Comparison::Is));
                self.emit(Op::JumpIf(false, failed.0));
            }
            Pattern::MatchStar(star) => self.capture(&star.name, subject, scratch),
            Pattern::MatchAs(named) => {
                if let Some(inner) = &named.pattern {
                    self.pattern(inner, subject, failed, scratch)?;
                }
                self.capture(&named.name, subject, scratch);
            }
            Pattern::MatchOr(choices) => {
                let matched = self.label();
                for choice in &choices.patterns {
                    let next = self.label();
                    self.pattern(choice, subject, next, scratch)?;
                    self.jump(matched);
                    self.place(next);
                }
                self.jump(failed);
                self.place(matched);
            }
            Pattern::MatchSequence(sequence) => {
                let items = &sequence.patterns;
                let parts = self.split_sequence(items, subject, failed, scratch)?;
                self.subpatterns(items, &parts, failed, scratch)?;
            }
            Pattern::MatchMapping(mapping) => {
                let parts = self.split_mapping(mapping, subject, failed, scratch)?;
                self.subpatterns(&mapping.patterns, &parts, failed, scratch)?;
                if let Some(&rest) = parts.get(mapping.keys.len()) {
                    self.capture(&mapping.rest, rest, scratch);
                }
            }
            Pattern::MatchClass(class) => {
                let parts = self.split_instance(class, subject, failed, scratch)?;
                let named = class.arguments.keywords.iter().map(|it| &it.pattern);
                let inner = class.arguments.patterns.iter().chain(named);
                self.subpatterns(inner, &parts, failed, scratch)?;
            }
        }
        Ok(())
    }

    fn subpatterns(
        &mut self,
        patterns: impl IntoIterator<Item = &'a Pattern>,
        parts: &[u16],
        failed: JumpLabel,
        scratch: &mut Scratch<'a>,
    ) -> Outcome<()> {
        let mut pairs = patterns.into_iter().zip(parts);
        pairs.try_for_each(|(pattern, &part)| self.pattern(pattern, part, failed, scratch))
    }

    /// The alternatives of a `|` share one local for each name.
    fn capture(&mut self, name: &'a Option<Identifier>, subject: u16, scratch: &mut Scratch<'a>) {
        let Some(name) = name else { return };
        let known = scratch.captures.get(name.as_str()).copied();
        let local = known.unwrap_or_else(|| scratch.take(self));
        scratch.captures.insert(name, local);
        self.emit(Op::Local(subject));
        self.emit(Op::StoreLocal(local));
    }

    fn split_sequence(
        &mut self,
        items: &[Pattern],
        subject: u16,
        failed: JumpLabel,
        scratch: &mut Scratch,
    ) -> Outcome<Vec<u16>> {
        let star = items.iter().position(Pattern::is_match_star);
        let rest = items.iter().find_map(Pattern::as_match_star);
        self.load_built_in("_match_sequence");
        self.emit(Op::Local(subject));
        self.constant(Value::Int(items.len() as i64));
        self.constant(star.map_or(Value::None, |star| Value::Int(star as i64)));
        self.constant(Value::from(rest.is_some_and(|rest| rest.name.is_some())));
        self.emit(Op::Call(4));
        self.keep_parts(items.len(), failed, scratch)
    }

    fn split_mapping(
        &mut self,
        mapping: &'a PatternMatchMapping,
        subject: u16,
        failed: JumpLabel,
        scratch: &mut Scratch,
    ) -> Outcome<Vec<u16>> {
        let (count, has_rest) = (mapping.keys.len(), mapping.rest.is_some());
        self.load_built_in("_match_mapping");
        self.emit(Op::Local(subject));
        for key in &mapping.keys {
            self.expression(key)?;
        }
        self.at(mapping);
        self.emit(Op::Tuple(count as u32));
        self.constant(Value::from(has_rest));
        self.emit(Op::Call(3));
        self.keep_parts(count + usize::from(has_rest), failed, scratch)
    }

    fn split_instance(
        &mut self,
        class: &'a PatternMatchClass,
        subject: u16,
        failed: JumpLabel,
        scratch: &mut Scratch,
    ) -> Outcome<Vec<u16>> {
        let (positional, keywords) = (class.arguments.patterns.len(), &class.arguments.keywords);
        self.load_built_in("_match_class");
        self.emit(Op::Local(subject));
        self.expression(&class.cls)?;
        self.at(class);
        self.constant(Value::Int(positional as i64));
        for keyword in keywords {
            let name = self.text(&keyword.attr);
            self.constant(name);
        }
        self.emit(Op::Tuple(keywords.len() as u32));
        self.emit(Op::Call(4));
        self.keep_parts(positional + keywords.len(), failed, scratch)
    }

    /// Takes what one of the `_match` functions gave. The parts go in locals, so that a failure
    /// leaves nothing on the stack.
    fn keep_parts(
        &mut self,
        count: usize,
        failed: JumpLabel,
        scratch: &mut Scratch,
    ) -> Outcome<Vec<u16>> {
        let Ok(count) = u16::try_from(count) else {
            return unsupported("a pattern as long as this");
        };
        let whole = scratch.take(self);
        self.emit(Op::StoreLocal(whole));
        self.emit(Op::Local(whole));
        self.emit(Op::JumpIf(false, failed.0));
        if count > 0 {
            self.emit(Op::Local(whole));
            self.emit(Op::Unpack(count));
        }
        let parts: Vec<u16> = (0..count).map(|_| scratch.take(self)).collect();
        for &part in &parts {
            self.emit(Op::StoreLocal(part));
        }
        Ok(parts)
    }
}
