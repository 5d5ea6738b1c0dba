//! The little that must be known of an expression to say why it cannot be assigned to.

#[derive(Clone, Copy)]
pub struct ExprShape {
    /// What CPython calls it in a message.
    pub noun: &'static str,
    pub line: usize,
    /// The first part of it that cannot be assigned to, if any.
    pub unassignable: Option<(&'static str, usize)>,
}

impl ExprShape {
    pub fn new(noun: &'static str, line: usize) -> ExprShape {
        let mut shape = ExprShape {
            noun,
            line,
            unassignable: None,
        };
        if !shape.is_single_target() {
            shape.unassignable = Some((noun, line));
        }
        shape
    }

    /// A tuple, a list or a starred expression, which can be assigned to if its parts can.
    pub fn holding(noun: &'static str, line: usize, parts: &[ExprShape]) -> ExprShape {
        ExprShape {
            noun,
            line,
            unassignable: parts.iter().find_map(|part| part.unassignable),
        }
    }

    pub fn is_single_target(&self) -> bool {
        matches!(self.noun, "name" | "attribute" | "subscript")
    }
}
