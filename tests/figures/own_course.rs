//! Opening a teacher's course of ten lessons, each a copy of stage 12's, and saving a change to one.

use std::time::Instant;

use app::{App, Command, Incoming, LessonCommand, Memory, Tone};
use course::stage::Catalogue;

pub fn rows() -> Vec<(&'static str, f64)> {
    let (id, mut files) = Catalogue::built_in()
        .lesson("health")
        .expect("it is built in")
        .copy(&Catalogue::built_in());
    let text = String::from_utf8_lossy(&files.remove(0).1).into_owned();
    let memory = Memory::default();
    let mut app = App::new(Box::new(memory.clone()), Catalogue::built_in());
    let mut drop_with = |title: &str| {
        let lesson = |number| {
            (
                format!("{number}.toml"),
                text.replacen(&id, &format!("own-{number}"), 1)
                    .replace("Today", if number == 0 { title } else { "Today" })
                    .into_bytes(),
            )
        };
        let all = (0..10)
            .map(lesson)
            .chain(files.clone())
            .map(|(name, bytes)| (format!("own/{name}"), bytes));
        memory
            .computer
            .borrow_mut()
            .arriving
            .push(Incoming::Chosen(all.collect(), None));
        let start = Instant::now();
        app.update(0.0);
        let spent = start.elapsed().as_secs_f64() * 1000.0;
        assert!(
            app.notice().is_none_or(|it| it.tone == Tone::News)
                && app
                    .catalogue()
                    .lesson("own-0")
                    .is_some_and(|it| it.steps[0].title == title)
        );
        app.apply(Command::Lesson(LessonCommand::OpenLesson(
            "own-0".into(),
            0,
        )));
        spent
    };
    vec![
        ("a course of ten lessons opens, ms", drop_with("Today")),
        ("a saved change to it shows, ms", drop_with("Changed")),
    ]
}
