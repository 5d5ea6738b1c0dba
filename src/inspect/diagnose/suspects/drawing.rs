//! Drawing that is wiped before anyone sees it.

use super::suspect::{Reading, Suspect, callee};
use crate::outline::{Outline, last_name};

fn hook(outline: &Outline, name: &str) -> Option<usize> {
    let is_it = |&index: &usize| {
        outline.statements[index].parent.is_none()
            && outline.statements[index]
                .definition()
                .is_some_and(|function| function.name.as_str() == name)
    };
    (0..outline.statements.len()).rfind(is_it)
}

fn draws(outline: &Outline, index: usize) -> bool {
    callee(outline.statements[index].stmt).is_some_and(|callee| {
        let text = outline.text(callee);
        last_name(callee) == Some("draw") && callee.is_attribute_expr()
            || text.starts_with("screen.draw.")
            || text == "screen.blit"
    })
}

/// For a window that is seen to smear: the line before which it should be wiped.
pub fn never_cleared(outline: &Outline) -> Option<Suspect> {
    let body = &outline.statements[hook(outline, "draw")?].blocks[0];
    let first = body
        .iter()
        .map(|&index| &outline.statements[index])
        .find(|statement| !statement.stmt.is_global_stmt())?;
    let why =
        "starts to draw on top of the last frame, because nothing has wiped the window first.";
    Some(Suspect::new(
        "never-cleared",
        first.line,
        "Things that move leave a smear behind them.",
        why.into(),
    ))
}

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    let Some(draw) = hook(outline, "draw").filter(|_| reading.file == 0) else {
        return;
    };
    let wipes = |&index: &usize| {
        callee(outline.statements[index].stmt)
            .is_some_and(|callee| matches!(outline.text(callee), "screen.fill" | "screen.clear"))
    };
    let Some(wipe) = outline.statements[draw].blocks[0]
        .iter()
        .copied()
        .rfind(wipes)
    else {
        return;
    };
    if outline.statements[draw..wipe]
        .iter()
        .any(|statement| statement.stmt.is_return_stmt())
    {
        return;
    }
    let wipe_line = outline.statements[wipe].line;
    let what = "Something that you draw is never seen.";
    if let Some(early) = (draw..wipe).find(|&index| draws(outline, index)) {
        let why = format!(
            "wipes the window after line {} has drawn on it.",
            outline.statements[early].line
        );
        reading.report(Suspect::new("drawn-over", wipe_line, what, why));
    }
    if let Some(early) = hook(outline, "update")
        .and_then(|update| outline.inside(update).find(|&index| draws(outline, index)))
    {
        let why =
            format!("draws in update(). Then draw() runs, and line {wipe_line} wipes the window.");
        reading.report(Suspect::new(
            "drawn-over",
            outline.statements[early].line,
            what,
            why,
        ));
    }
}
