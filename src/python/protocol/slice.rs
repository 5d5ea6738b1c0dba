//! Which positions a slice picks.

use num_traits::Signed;

use crate::data::signal::{Outcome, type_error, value_error};
use crate::data::value::Value;
use crate::machine::Machine;

#[derive(Clone, Copy)]
pub struct Picked {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Picked {
    pub fn count(self) -> usize {
        let span = (self.stop - self.start) * self.step.signum();
        (span.max(0) as u64).div_ceil(self.step.unsigned_abs()) as usize
    }

    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.count()).map(move |index| (self.start + index as i64 * self.step) as usize)
    }
}

impl Machine {
    /// One end of a slice. Any size of int will do.
    pub fn slice_bound(&mut self, bound: Value) -> Outcome<Option<i64>> {
        if bound.is_none() {
            return Ok(None);
        }
        match self.as_index(bound)? {
            Some(Value::Int(bound)) => Ok(Some(bound.max(-i64::MAX))),
            Some(big) => Ok(self.big_int(big).map(|big| {
                if big.is_negative() {
                    -i64::MAX
                } else {
                    i64::MAX
                }
            })),
            None => {
                type_error("slice indices must be integers or None or have an __index__ method")
            }
        }
    }

    pub fn pick(&mut self, [start, stop, step]: [Value; 3], length: usize) -> Outcome<Picked> {
        let step = self.slice_bound(step)?.unwrap_or(1);
        if step == 0 {
            return value_error("slice step cannot be zero");
        }
        let length = length as i64;
        let (lowest, highest) = if step > 0 {
            (0, length)
        } else {
            (-1, length - 1)
        };
        let place =
            |bound: i64| if bound < 0 { bound + length } else { bound }.clamp(lowest, highest);
        let (first, last) = if step > 0 {
            (lowest, highest)
        } else {
            (highest, lowest)
        };
        Ok(Picked {
            start: self.slice_bound(start)?.map_or(first, place),
            stop: self.slice_bound(stop)?.map_or(last, place),
            step,
        })
    }
}
