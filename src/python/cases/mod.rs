//! Whole programs, run against what `tests/python/record.py` recorded from CPython.

mod gaps;
mod mutation;
mod recorded;
mod runaways;

use std::rc::Rc;

use include_dir::{Dir, include_dir};

use super::{Fault, Folder, Library, Machine, Progress};

static TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/python/cases");

struct CasesFolder;

impl Folder for CasesFolder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        Some(TESTS.get_file(path)?.contents().into())
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let folder = if path.is_empty() {
            &TESTS
        } else {
            TESTS.get_dir(path)?
        };
        let names = folder
            .entries()
            .iter()
            .filter_map(|entry| entry.path().file_name()?.to_str());
        Some(names.map(str::to_owned).collect())
    }
}

/// Each case's name, source and recorded output.
fn cases() -> Vec<(String, &'static str, &'static str)> {
    let programs = TESTS
        .files()
        .filter(|file| file.path().extension() == Some("py".as_ref()));
    let case = |file: &'static include_dir::File| {
        let recorded = TESTS
            .get_file(file.path().with_extension("out"))
            .expect("it is recorded");
        let name = file.path().display().to_string();
        (
            name,
            file.contents_utf8().unwrap(),
            recorded.contents_utf8().unwrap(),
        )
    };
    programs.map(case).collect()
}

fn started(source: &str) -> Result<Machine, Box<Fault>> {
    thread_local! {
        static FRESH: Machine = Machine::new(&Library::NONE, Rc::new(CasesFolder));
    }
    let mut machine = FRESH.with(Machine::clone);
    let main = machine.load_main("case.py", source)?;
    machine.start_call(main, &[])?;
    Ok(machine)
}

/// What is printed from here to the end, and the fault that ends it, if any.
fn finish(mut machine: Machine) -> (String, Option<Box<Fault>>) {
    let fault = loop {
        match machine.run(1_000_000) {
            Ok(Progress::Paused) => {}
            outcome => break outcome.err(),
        }
    };
    let printed = machine
        .take_printed()
        .into_iter()
        .map(|printed| printed.text);
    (printed.collect(), fault)
}

fn run(source: &str) -> (String, Option<Box<Fault>>) {
    started(source).map_or_else(|fault| (String::new(), Some(fault)), finish)
}

/// In the form of a recording.
fn transcript((printed, fault): (String, Option<Box<Fault>>)) -> String {
    let ending = fault.map(|fault| format!("line {}: {}\n", fault.line, fault.headline()));
    printed + &ending.unwrap_or_default()
}
