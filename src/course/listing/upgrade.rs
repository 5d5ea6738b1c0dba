//! A saved attempt at a challenge, from when the skeleton had two ready-made pictures.

use crate::art::{SKELETON_SCALE, skeleton_subrect};

const FACING: &str = r#""skeleton_left" if m.vx < 0 else "skeleton""#;

/// The lines that were given to the pupil become today's. The pupil's own stay as they are.
pub fn upgraded(attempt: &str) -> String {
    let cropped = |anchor| {
        let (part, scale) = (skeleton_subrect(), SKELETON_SCALE);
        format!("m = Actor(\"skeleton\", subrect={part})\nm.scale = {scale}\nm.{anchor} = home")
    };
    let todays = |code: &str| match code {
        r#"m = Actor("skeleton", midbottom=home)"# => Some(cropped("midbottom")),
        r#"m = Actor("skeleton", pos=home)"# => Some(cropped("pos")),
        r#"m.image = "skeleton""# => Some("m.flip_x = False".into()),
        r#"player.image = "player_left""# => Some("player.flip_x = True".into()),
        r#"player.image = "player""# => Some("player.flip_x = False".into()),
        _ if code == format!("m.image = {FACING}") => Some("m.flip_x = m.vx < 0".into()),
        _ if code == format!("screen.blit({FACING}, m.topleft)") => {
            Some("m.flip_x = m.vx < 0\nm.draw()".into())
        }
        _ => None,
    };
    let is_old = attempt.contains("_left\"") && !attempt.contains("pgzhelper");
    if !is_old || !attempt.lines().any(|line| todays(line.trim()).is_some()) {
        return attempt.into();
    }
    let mut text = String::new();
    for line in attempt.lines() {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        let new = todays(code.trim_end()).unwrap_or(code.into());
        text.extend(new.split('\n').flat_map(|code| [indent, code, "\n"]));
        if line == "import pgzrun" {
            text += "from pgzhelper import *\n";
        }
    }
    text
}
