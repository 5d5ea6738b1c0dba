//! The modules that a program can import. The Python ones run unseen.

use super::native::{body, drawing, host, keyboard, names, transform};
use crate::python::{Builtin, Library, ModuleSpec};

const fn rust(name: &'static str, functions: &'static [Builtin]) -> ModuleSpec {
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

pub static LIBRARY: Library = Library {
    names: names::QUICK,
    known: include_str!("tables/known.txt"),
    modules: &[
        rust("_body", body::FUNCTIONS),
        rust("_drawing", drawing::FUNCTIONS),
        rust("_keyboard", keyboard::FUNCTIONS),
        rust("_pgzero", host::FUNCTIONS),
        rust("_transform", transform::FUNCTIONS),
        python("_rect", include_str!("lib/rect.py")),
        python("_surface", include_str!("lib/surface.py")),
        python("time", include_str!("lib/time.py")),
        python("pgzrun", "from _pgzero import go"),
        python("pgzhelper", include_str!("lib/helper.py")),
        python("pgzero", "__version__ = '1.2.1'"),
        python("pgzero.actor", include_str!("lib/actor.py")),
        python("pgzero.animation", include_str!("lib/animation.py")),
        python("pgzero.builtins", include_str!("lib/builtins.py")),
        python("pgzero.clock", include_str!("lib/clock.py")),
        python("pgzero.constants", include_str!("lib/constants.py")),
        python("pgzero.game", include_str!("lib/game.py")),
        python("pgzero.keyboard", include_str!("lib/keyboard.py")),
        python("pgzero.loaders", include_str!("lib/loaders.py")),
        python("pgzero.music", include_str!("lib/music.py")),
        python("pgzero.ptext", include_str!("lib/ptext.py")),
        python("pgzero.rect", "from _rect import RECT_CLASSES, Rect, ZRect"),
        python("pgzero.screen", include_str!("lib/screen.py")),
        python("pgzero.tone", include_str!("lib/tone.py")),
        python("pygame", include_str!("lib/pygame/package.py")),
        python("pygame.color", "from _surface import Color"),
        python("pygame.constants", "from pygame.locals import *"),
        python("pygame.display", include_str!("lib/pygame/display.py")),
        python("pygame.draw", include_str!("lib/pygame/draw.py")),
        python("pygame.image", include_str!("lib/pygame/image.py")),
        python("pygame.joystick", include_str!("lib/pygame/joystick.py")),
        python("pygame.key", include_str!("lib/pygame/key.py")),
        python("pygame.locals", include_str!("lib/pygame/locals.py")),
        python("pygame.mask", include_str!("lib/pygame/mask.py")),
        python("pygame.math", include_str!("lib/pygame/math.py")),
        python("pygame.mixer", include_str!("lib/pygame/mixer.py")),
        python("pygame.mouse", include_str!("lib/pygame/mouse.py")),
        python("pygame.rect", "from _rect import Rect"),
        python("pygame.surface", "from _surface import Surface"),
        python("pygame.time", include_str!("lib/pygame/time.py")),
        python("pygame.transform", include_str!("lib/pygame/transform.py")),
    ],
};
