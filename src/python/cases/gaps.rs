use super::run;
use crate::FaultKind;

#[test]
fn what_cpython_has_and_platlab_lacks_is_refused_and_cannot_be_caught() {
    let uses = [
        "import socket",
        "import numpy",
        "import collections.abc",
        "from math import gamma; gamma(1)",
        "import os; os.system('dir')",
        "import random; random.betavariate(1, 1)",
        "import random; random.Random().betavariate(1, 1)",
        "import json; json.loads('1', object_hook=dict)",
        "open('data/level.txt').tell()",
        "open('data/level.txt', 'rb')",
        "'a'.encode()",
        "(1).to_bytes(1, 'big')",
        "from collections import deque; deque() < deque()",
        "d = {1: 1, 2: 2}; [d.update({k + 5: d.pop(k)}) for k in d]",
        "import re; re.match('(?=a)', 'a')",
        "import sys; sys.modules['socket']",
        "import datetime; datetime.date(2000, 1, 1).isocalendar()",
        "import datetime; datetime.time.fromisoformat('01:02+03:00')",
        "import csv; csv.reader([], escapechar='!')",
        "import pathlib; pathlib.Path().rglob('*')",
        "bytearray(1)",
        "eval('1')",
        "(-1) ** 0.5",
    ];
    for line in uses {
        let (_, fault) = run(&format!(
            "try:\n    {line}\nexcept BaseException:\n    pass\n"
        ));
        let fault = fault.unwrap_or_else(|| panic!("{line} was not refused"));
        assert_eq!(
            (fault.kind, fault.line),
            (FaultKind::Unsupported, 2),
            "{line}"
        );
    }
}

#[test]
fn no_path_leaves_the_programs_folder() {
    for path in [
        "../x.txt",
        "/x.txt",
        "data/../../x.txt",
        "..\\\\x.txt",
        "C:/x.txt",
    ] {
        for call in [
            "open({})",
            "open({}, 'w')",
            "os.listdir({})",
            "os.path.exists({})",
        ] {
            let call = call.replace("{}", &format!("'{path}'"));
            let fault = run(&format!("import os\n{call}")).1.unwrap();
            assert!(
                fault.message.contains("outside the program's own folder"),
                "{call}"
            );
        }
    }
}

#[test]
fn a_lacking_name_that_is_imported_but_never_used_does_no_harm() {
    assert_eq!(
        run("from math import gamma\nprint(1)"),
        ("1\n".into(), None)
    );
}
