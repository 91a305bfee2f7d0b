//! Compiles statements.

use ruff_python_ast::{Expr, Stmt, StmtFor, StmtIf, StmtWhile};

use super::Result;
use super::emitter::{BlockLabel, Slot};
use super::function::{Loop, Lowering};
use super::shapes::{self, Shape};
use super::source::{self, Global};

impl<'a> Lowering<'_, 'a> {
    pub fn block(&mut self, body: &'a [Stmt]) -> Result<()> {
        // The block may be skipped or left early, so its assignments are not certain after it.
        let assigned = self.assigned.clone();
        body.iter().try_for_each(|statement| self.statement(statement))?;
        self.assigned = assigned;
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        match statement {
            Stmt::Assign(assignment) => self.assign(&assignment.targets, &assignment.value)?,
            Stmt::AnnAssign(assignment) if let Some(value) = &assignment.value => {
                self.assign(std::slice::from_ref(&assignment.target), value)?;
            }
            Stmt::AugAssign(assignment) => {
                let value = self.binary(&assignment.target, assignment.op, &assignment.value)?;
                self.store_to(&assignment.target, value)?;
            }
            Stmt::If(choice) => self.if_statement(choice)?,
            Stmt::While(repeat) if repeat.orelse.is_empty() => self.while_loop(repeat)?,
            Stmt::For(repeat) if repeat.orelse.is_empty() && !repeat.is_async => self.for_loop(repeat)?,
            Stmt::Break(_) if let Some(&Loop { exit, .. }) = self.loops.last() => self.out.branch(exit),
            Stmt::Continue(_) if let Some(&Loop { next, .. }) = self.loops.last() => self.out.branch(next),
            Stmt::Return(exit) => match exit.value.as_deref() {
                None | Some(Expr::NoneLiteral(_)) => {
                    self.trap();
                }
                Some(value) => {
                    let shape = self.specialisation().shape;
                    let values = self.values(value, shape)?;
                    self.return_values(&values);
                }
            },
            Stmt::Raise(_) => {
                self.trap();
            }
            Stmt::Assert(assertion) => {
                self.push_condition(&assertion.test)?;
                self.out.op().i32_eqz();
                self.out.trap_if();
            }
            Stmt::Pass(_) => {}
            _ if source::is_docstring(statement) => {}
            _ => return Err(self.source.unsupported(statement)),
        }
        Ok(())
    }

    fn assign(&mut self, targets: &'a [Expr], value: &'a Expr) -> Result<()> {
        let shape_of = |target| shapes::members(target).map_or(Shape::Number, |names| Shape::Sequence(names.len()));
        let shape = shape_of(&targets[0]);
        // Copied first, so that `a, b = b, a` swaps.
        let values = self.values(value, shape)?;
        let values: Vec<Slot> = values.into_iter().map(|value| self.out.copy(value)).collect();
        for target in targets {
            if shape_of(target) != shape {
                return Err(self.source.unsupported(target));
            }
            let names = shapes::members(target).unwrap_or(std::slice::from_ref(target));
            for (name, &value) in names.iter().zip(&values) {
                self.store_to(name, value)?;
            }
        }
        Ok(())
    }

    fn store_to(&mut self, target: &'a Expr, value: Slot) -> Result<()> {
        let name = target.as_name_expr().ok_or_else(|| self.source.unsupported(target))?;
        self.store(&name.id, value);
        Ok(())
    }

    fn if_statement(&mut self, choice: &'a StmtIf) -> Result<()> {
        let end = self.out.open_block();
        let clauses = choice.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        for (test, body) in [(Some(&*choice.test), &choice.body)].into_iter().chain(clauses) {
            if let Some(test) = test {
                self.push_condition(test)?;
                self.out.open_if();
                self.block(body)?;
                self.out.branch(end);
                self.out.close();
            } else {
                self.block(body)?;
            }
        }
        self.out.close();
        Ok(())
    }

    fn while_loop(&mut self, repeat: &'a StmtWhile) -> Result<()> {
        let (exit, next) = (self.out.open_block(), self.out.open_loop());
        self.push_condition(&repeat.test)?;
        self.out.op().i32_eqz();
        self.out.branch_if(exit);
        self.loop_body(&repeat.body, next, exit)
    }

    fn for_loop(&mut self, repeat: &'a StmtFor) -> Result<()> {
        let [counter, stop, step] = self.range_bounds(&repeat.iter)?;
        self.out.op().local_get(step.bits).i64_eqz();
        self.out.trap_if();

        let (exit, next) = (self.out.open_block(), self.out.open_loop());
        self.out.op().local_get(counter.bits).local_get(stop.bits).i64_ge_s();
        self.out.op().local_get(counter.bits).local_get(stop.bits).i64_le_s();
        self.out.op().local_get(step.bits).i64_const(0).i64_gt_s().select();
        self.out.branch_if(exit);

        let assigned = self.assigned.clone();
        self.store_to(&repeat.target, counter)?;
        let following = self.add_ints(counter, step);
        self.out.op().local_get(following.bits).local_set(counter.bits);
        self.loop_body(&repeat.body, next, exit)?;
        // An empty range leaves the target as it was.
        self.assigned = assigned;
        Ok(())
    }

    /// The start, stop and step of `range(...)`, in slots of their own.
    fn range_bounds(&mut self, iterable: &'a Expr) -> Result<[Slot; 3]> {
        if let Expr::Call(call) = iterable
            && let Some(Global::Builtin("range")) = self.global(&call.func)
        {
            let arguments = self.arguments(call)?;
            match self.integers(&arguments, call)?[..] {
                [stop] => return Ok([self.out.int(0), stop, self.out.int(1)]),
                [start, stop] => return Ok([start, stop, self.out.int(1)]),
                [start, stop, step] => return Ok([start, stop, step]),
                _ => {}
            }
        }
        Err(self.source.unsupported(iterable))
    }

    /// Also closes the loop and the block around it.
    fn loop_body(&mut self, body: &'a [Stmt], next: BlockLabel, exit: BlockLabel) -> Result<()> {
        self.loops.push(Loop { next, exit });
        self.block(body)?;
        self.loops.pop();
        self.out.branch(next);
        self.out.close();
        self.out.close();
        Ok(())
    }
}
