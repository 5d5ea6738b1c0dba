//! The parts of Python's standard library that beginners' games use.
//!
//! What a game calls every frame is in Rust. The rest is Python, which runs unseen. A name that
//! starts with `_` is not exported, and `known.txt` says which names the real modules have besides.

mod math;
mod services;
mod twister;

use super::machine::{Builtin, ModuleSpec};

const fn native(name: &'static str, functions: &'static [Builtin]) -> ModuleSpec {
    ModuleSpec {
        name,
        functions,
        source: "",
    }
}

const fn python(name: &'static str, source: &'static str) -> ModuleSpec {
    ModuleSpec {
        name,
        functions: &[],
        source,
    }
}

pub static MODULES: &[ModuleSpec] = &[
    native("_platlab", services::FUNCTIONS),
    native("_twister", twister::FUNCTIONS),
    python("_files", include_str!("files.py")),
    python(
        "__future__",
        "annotations = division = print_function = None",
    ),
    python("abc", include_str!("abc.py")),
    python("collections", include_str!("collections.py")),
    python("colorsys", include_str!("colorsys.py")),
    python("copy", include_str!("copy.py")),
    python("enum", include_str!("enum.py")),
    python("functools", include_str!("functools.py")),
    python("heapq", include_str!("heapq.py")),
    python("itertools", include_str!("itertools.py")),
    python("json", include_str!("json.py")),
    ModuleSpec {
        name: "math",
        functions: math::FUNCTIONS,
        source: include_str!("math.py"),
    },
    python("operator", include_str!("operator.py")),
    python("os", include_str!("os.py")),
    python("os.path", include_str!("os_path.py")),
    python("random", include_str!("random.py")),
    python("string", include_str!("string.py")),
    python("sys", include_str!("sys.py")),
    python("types", include_str!("types.py")),
    python("typing", include_str!("typing.py")),
];
