//! The Python of `update_monsters()`.

use super::listing::{Phase, Writer};
use crate::sim::{Bug, Feature, Stmt};

pub(super) const GROUND_AT: &str = "def ground_at(x, y):
    for p in platforms:
        if p.left <= x < p.right and p.top <= y < p.bottom:
            return True
    return False";

impl Writer<'_> {
    pub(super) fn update_monsters(&mut self) {
        let (probe_first, turns_once) =
            (self.bug(Bug::ProbeBeforeMove), !self.bug(Bug::TurnPerCheck));
        self.line(Stmt::EachMonster, "for m in monsters:");
        self.indented(|w| {
            w.with(Feature::Think, |w| {
                w.line(Stmt::CallThink, "think(m)");
                w.line(Stmt::Remember, "was = m.left");
            });
            if turns_once {
                w.line(Stmt::ResetTurn, "turn = False");
            }
            if probe_first {
                w.probe();
            }
            w.phase = Some(Phase::Update);
            w.line(Stmt::MonsterMove, "m.x += m.vx");
            if !probe_first {
                w.probe();
            }
            w.bounce();
            if turns_once {
                w.with(Feature::Think, |w| {
                    w.line(
                        Stmt::IfWait,
                        "if turn and m.state in (\"chase\", \"return\", \"flee\"):",
                    );
                    w.line(Stmt::Wait, "    m.left = was");
                });
                w.line(
                    Stmt::IfTurn,
                    if w.has(Feature::Think) {
                        "elif turn:"
                    } else {
                        "if turn:"
                    },
                );
                w.line(Stmt::Turn, "    m.vx = -m.vx");
            }
        });
    }

    fn note_reason(&mut self, stmt: Stmt) {
        self.line(
            stmt,
            if self.bug(Bug::TurnPerCheck) {
                "m.vx = -m.vx"
            } else {
                "turn = True"
            },
        );
    }

    fn probe(&mut self) {
        let mut sides = ["    toes = m.right + 1", "    toes = m.left - 1"];
        if self.bug(Bug::ProbeSwapped) {
            sides.reverse();
        }
        self.phase = Some(Phase::Collisions);
        self.line(Stmt::IfToesRight, "if m.vx > 0:");
        self.line(Stmt::ToesRight, sides[0]);
        self.plain("else:");
        self.line(Stmt::ToesLeft, sides[1]);
        if self.probes {
            self.plain("m.probe = (toes, m.bottom + 2)");
        }
        self.line(Stmt::Probe, "if not ground_at(toes, m.bottom + 2):");
        self.indented(|w| w.note_reason(Stmt::LedgeTurn));
    }

    fn bounce(&mut self) {
        self.phase = Some(Phase::Collisions);
        self.scan(Stmt::MonsterScan, "m", "p", "platforms", |w| {
            w.line(Stmt::IfSnapRight, "if m.vx > 0:");
            w.line(Stmt::SnapRight, "    m.right = p.left");
            w.plain("else:");
            w.line(Stmt::SnapLeft, "    m.left = p.right");
            w.note_reason(Stmt::WallTurn);
        });
        self.line(Stmt::IfOffLeft, "if m.left < 0:");
        self.line(Stmt::OffLeft, "    m.left = 0");
        self.indented(|w| w.note_reason(Stmt::LeftTurn));
        self.line(Stmt::IfOffRight, "elif m.right > WIDTH:");
        self.line(Stmt::OffRight, "    m.right = WIDTH");
        self.indented(|w| w.note_reason(Stmt::RightTurn));
    }
}
