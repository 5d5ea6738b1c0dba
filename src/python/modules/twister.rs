//! The Mersenne Twister behind `random.Random`, drawn from as CPython draws from it.

use num_bigint::{BigInt, BigUint};
use rand_mt::Mt;

use crate::data::args::Args;
use crate::data::native::Native;
use crate::data::signal::{Outcome, type_error, unsupported, value_error};
use crate::data::value::Value;
use crate::fault::Fault;
use crate::machine::{Builtin, Machine};

const STEPS_TO_SEED: usize = 500;
/// The same on every platform.
const STATE_BYTES: usize = 2500;

#[derive(Clone)]
struct Twister(Mt);

impl Native for Twister {
    fn bytes(&self) -> usize {
        STATE_BYTES
    }
}

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::method("start", 1..=1, start),
    Builtin::method("copy_from", 1..=1, copy_from),
    Builtin::method("random", 0..=0, random),
    Builtin::method("getrandbits", 1..=1, random_bits),
    Builtin::method("below", 1..=1, below),
];

impl Machine {
    /// As if the program had called `random.seed(seed)`.
    pub fn seed_random(&mut self, seed: i64) -> Result<(), Box<Fault>> {
        let module = self.import_now("random")?;
        let function = self.global(module, "seed").unwrap_or_default();
        let args = Args::of(&[seed.into()]);
        self.or_fault(|machine| machine.aside(|machine| machine.call_now(function, args)))?;
        Ok(())
    }
}

fn generator(machine: &mut Machine, owner: Value) -> Outcome<&mut Mt> {
    match machine.native_mut::<Twister>(owner) {
        Some(twister) => Ok(&mut twister.0),
        None => unsupported("a Random whose __init__ was not called"),
    }
}

fn whole(machine: &Machine, value: Value) -> Outcome<BigInt> {
    machine
        .big_int(value)
        .map_or_else(|| type_error("an integer is required"), Ok)
}

fn start(machine: &mut Machine, args: &Args) -> Outcome {
    let mut key = whole(machine, args[1])?.magnitude().to_u32_digits();
    key.resize(key.len().max(1), 0);
    machine.spend(STEPS_TO_SEED + key.len())?;
    machine.set_native(args[0], Twister(Mt::new_with_key(key)))?;
    Ok(Value::None)
}

fn copy_from(machine: &mut Machine, args: &Args) -> Outcome {
    let Some(twister) = machine.native::<Twister>(args[1]).cloned() else {
        return unsupported("a random state that did not come from getstate");
    };
    machine.set_native(args[0], twister)?;
    Ok(Value::None)
}

fn random(machine: &mut Machine, args: &Args) -> Outcome {
    let generator = generator(machine, args[0])?;
    let high = u64::from(generator.next_u32() >> 5);
    let low = u64::from(generator.next_u32() >> 6);
    Ok(Value::from((high << 26 | low) as f64 / (1u64 << 53) as f64))
}

/// The lowest word is drawn first, and the last keeps its high bits.
fn big_bits(machine: &mut Machine, owner: Value, count: u64) -> Outcome<BigInt> {
    machine.reserve(usize::try_from(count).unwrap_or(usize::MAX))?;
    let generator = generator(machine, owner)?;
    let word = |done: u64| generator.next_u32() >> 32u64.saturating_sub(count - done);
    Ok(BigUint::new((0..count).step_by(32).map(word).collect()).into())
}

fn random_bits(machine: &mut Machine, args: &Args) -> Outcome {
    let Ok(count) = u64::try_from(machine.int(args[1])?) else {
        return value_error("number of bits must be non-negative");
    };
    let number = big_bits(machine, args[0], count)?;
    Ok(machine.new_int(number))
}

/// Draws as many bits as the limit has, until the number is below it. At least half of draws are.
fn below(machine: &mut Machine, args: &Args) -> Outcome {
    if let Value::Int(limit @ 1..=0xffff_ffff) = args[1] {
        let generator = generator(machine, args[0])?;
        loop {
            let number = i64::from(generator.next_u32() >> (limit as u32).leading_zeros());
            if number < limit {
                return Ok(number.into());
            }
        }
    }
    let limit = whole(machine, args[1])?;
    loop {
        machine.spend(STEPS_TO_SEED / 10)?;
        let number = big_bits(machine, args[0], limit.bits())?;
        if number < limit {
            return Ok(machine.new_int(number));
        }
    }
}
