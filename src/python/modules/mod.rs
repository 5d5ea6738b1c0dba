//! The parts of Python's standard library that beginners' games use.
//!
//! What a game calls every frame is in Rust. The rest is Python, which runs unseen. A name that
//! starts with `_` is not exported, and `known.txt` says which names the real modules have besides.

mod math;
mod services;
mod twister;

use super::machine::ModuleSpec;

pub static MODULES: &[ModuleSpec] = &[
    ModuleSpec::rust("_platlab", services::FUNCTIONS),
    ModuleSpec::rust("_twister", twister::FUNCTIONS),
    ModuleSpec::python("_files", include_str!("files.py")),
    ModuleSpec::python(
        "__future__",
        "annotations = division = print_function = None",
    ),
    ModuleSpec::python("abc", include_str!("abc.py")),
    ModuleSpec::python("collections", include_str!("collections.py")),
    ModuleSpec::python("colorsys", include_str!("colorsys.py")),
    ModuleSpec::python("copy", include_str!("copy.py")),
    ModuleSpec::python("csv", include_str!("csv.py")),
    ModuleSpec::python("dataclasses", include_str!("dataclasses.py")),
    ModuleSpec::python("datetime", include_str!("datetime.py")),
    ModuleSpec::python("enum", include_str!("enum.py")),
    ModuleSpec::python("functools", include_str!("functools.py")),
    ModuleSpec::python("heapq", include_str!("heapq.py")),
    ModuleSpec::python("itertools", include_str!("itertools.py")),
    ModuleSpec::python("json", include_str!("json.py")),
    ModuleSpec {
        name: "math",
        functions: math::FUNCTIONS,
        source: include_str!("math.py"),
    },
    ModuleSpec::python("operator", include_str!("operator.py")),
    ModuleSpec::python("os", include_str!("os.py")),
    ModuleSpec::python("os.path", include_str!("os_path.py")),
    ModuleSpec::python("pathlib", include_str!("pathlib.py")),
    ModuleSpec::python("random", include_str!("random.py")),
    ModuleSpec::python("re", include_str!("re.py")),
    ModuleSpec::python("string", include_str!("string.py")),
    ModuleSpec::python("sys", include_str!("sys.py")),
    ModuleSpec::python("types", include_str!("types.py")),
    ModuleSpec::python("typing", include_str!("typing.py")),
];
