//! Reading, setting and deleting variables and other targets.

use ruff_python_ast::{Expr, ExprAttribute};

use super::builder::Compiler;
use crate::data::code::{CodeKind, Op};
use crate::data::name::Name;
use crate::data::signal::Outcome;
use crate::machine::BUILTINS;

/// In a class's body, this local holds the class.
pub const CLASS_LOCAL: u16 = 0;

enum Home {
    Local(u16),
    Shared(u16),
    Global(u32),
    Class(Name),
}

impl<'a> Compiler<'a> {
    pub fn declare(&mut self, name: &'a str) -> u16 {
        if let Some(&slot) = self.body().slots.get(name) {
            return slot;
        }
        let slot = self.spare_local();
        self.body().code.locals[slot as usize] = Some(self.machine.name(name));
        self.body().slots.insert(name, slot);
        slot
    }

    /// Gives a place to the rest of the open body's variables, after its parameters.
    pub fn declare_rest(&mut self) {
        let scope = self.body().scope;
        if self.body().code.kind != CodeKind::Class {
            for name in &scope.bound {
                self.declare(name);
            }
        }
        for name in &scope.cells {
            let slot = self.declare(name);
            self.body().code.cells.push(slot);
        }
        for name in &scope.free {
            let outer = self.bodies[self.bodies.len() - 2].slots[name];
            let inner = self.declare(name);
            self.body().code.captures.push((outer, inner));
        }
    }

    /// Inside class `A`, `__x` means `_A__x`.
    pub fn mangled(&mut self, name: &str) -> Name {
        let class = self
            .bodies
            .iter()
            .rfind(|body| body.code.kind == CodeKind::Class);
        match class.filter(|_| name.starts_with("__") && !name.ends_with("__")) {
            Some(class) => {
                let private = format!("_{}{name}", class.code.name.trim_start_matches('_'));
                self.machine.name(&private)
            }
            None => self.machine.name(name),
        }
    }

    fn global_slot(&mut self, name: &str) -> u32 {
        let name = self.mangled(name);
        self.machine.slot(self.module, name)
    }

    fn home(&mut self, name: &str) -> Home {
        let body = self.body();
        if body.code.kind == CodeKind::Class && body.scope.bound.contains(name) {
            return Home::Class(self.mangled(name));
        }
        let is_shared = body.scope.cells.contains(name) || body.scope.free.contains(name);
        match body
            .slots
            .get(name)
            .filter(|_| !body.scope.globals.contains(name))
        {
            Some(&slot) if is_shared => Home::Shared(slot),
            Some(&slot) => Home::Local(slot),
            None => Home::Global(self.global_slot(name)),
        }
    }

    pub fn load(&mut self, name: &str) {
        let op = match self.home(name) {
            Home::Local(slot) => Op::Local(slot),
            Home::Shared(slot) => Op::Shared(slot),
            Home::Global(slot) => Op::Global(slot),
            Home::Class(attribute) => {
                self.emit(Op::ClassVariable(attribute));
                Op::Global(self.global_slot(name))
            }
        };
        self.emit(op);
    }

    /// The program cannot hide this one behind a variable of its own.
    pub fn load_built_in(&mut self, name: &str) {
        let name = self.machine.name(name);
        let slot = self.machine.slot(BUILTINS, name);
        self.emit(Op::Global(slot));
    }

    pub fn store(&mut self, name: &str) {
        self.change(
            name,
            Op::StoreLocal,
            Op::StoreShared,
            Op::StoreGlobal,
            Op::StoreAttribute,
        );
    }

    pub fn delete(&mut self, name: &str) {
        self.change(
            name,
            Op::DeleteLocal,
            Op::DeleteShared,
            Op::DeleteGlobal,
            Op::DeleteAttribute,
        );
    }

    fn change(
        &mut self,
        name: &str,
        local: fn(u16) -> Op,
        shared: fn(u16) -> Op,
        global: fn(u32) -> Op,
        class: fn(Name) -> Op,
    ) {
        let op = match self.home(name) {
            Home::Local(slot) => local(slot),
            Home::Shared(slot) => shared(slot),
            Home::Global(slot) => global(slot),
            Home::Class(attribute) => {
                self.emit(Op::Local(CLASS_LOCAL));
                class(attribute)
            }
        };
        self.emit(op);
    }

    pub fn load_attribute(&mut self, attribute: &'a ExprAttribute) -> Outcome<()> {
        if let Expr::Name(owner) = &*attribute.value
            && let Home::Local(slot) = self.home(&owner.id)
        {
            self.attribute_op(attribute, |name| Op::LocalAttribute(slot, name));
        } else {
            self.expression(&attribute.value)?;
            self.attribute_op(attribute, Op::Attribute);
        }
        Ok(())
    }

    pub fn attribute_op(&mut self, attribute: &ExprAttribute, op: impl FnOnce(Name) -> Op) {
        let name = self.mangled(&attribute.attr);
        self.at_name(attribute, &attribute.attr);
        self.emit(op(name));
    }

    /// Takes the value on top of the stack.
    pub fn assign(&mut self, target: &'a Expr) -> Outcome<()> {
        self.at(target);
        match target {
            Expr::Name(name) => self.store(&name.id),
            Expr::Tuple(tuple) => self.unpack(&tuple.elts)?,
            Expr::List(list) => self.unpack(&list.elts)?,
            Expr::Starred(starred) => self.assign(&starred.value)?,
            _ => self.change_part(target, Op::StoreAttribute, Op::StoreItem)?,
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &'a [Expr]) -> Outcome<()> {
        let count = targets.len() as u16;
        match targets.iter().position(Expr::is_starred_expr) {
            _ if count as usize != targets.len() => self.unsupported("so many targets"),
            Some(star) => self.emit(Op::UnpackAround(star as u16, count - star as u16 - 1)),
            None => self.emit(Op::Unpack(count)),
        }
        targets.iter().try_for_each(|target| self.assign(target))
    }

    pub fn delete_target(&mut self, target: &'a Expr) -> Outcome<()> {
        self.at(target);
        let targets = match target {
            Expr::Name(name) => {
                self.delete(&name.id);
                return Ok(());
            }
            Expr::Tuple(tuple) => &tuple.elts,
            Expr::List(list) => &list.elts,
            _ => return self.change_part(target, Op::DeleteAttribute, Op::DeleteItem),
        };
        targets
            .iter()
            .try_for_each(|target| self.delete_target(target))
    }

    fn change_part(
        &mut self,
        target: &'a Expr,
        on_attribute: fn(Name) -> Op,
        on_item: Op,
    ) -> Outcome<()> {
        match target {
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                self.attribute_op(attribute, on_attribute);
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value)?;
                self.expression(&subscript.slice)?;
                self.at(target);
                self.emit(on_item);
            }
            _ => self.unsupported("this kind of target"),
        }
        Ok(())
    }
}
