//! pygame's Surface: an image, or the window.

use super::state::{state, with_effort};
use crate::paint::{
    Colour, GameWindow, Imprint, MOST_PIXELS, Picture, PixelArea, Stroke, StrokeSource,
};
use python::{Limit, Machine, Native, Outcome, Ref, Value, over_limit, type_error, unsupported};

/// No side may be longer, even if the other is short.
const LONGEST_SIDE: i32 = 32_767;

/// How a Surface's pixels are laid on another's.
#[derive(Clone, Copy)]
pub struct SurfaceLook {
    pub has_alpha: bool,
    pub opacity: u8,
    /// The colour that is left out.
    pub key: Option<Colour>,
}

impl SurfaceLook {
    pub fn new(has_alpha: bool) -> Self {
        Self {
            has_alpha,
            opacity: 255,
            key: None,
        }
    }
}

#[derive(Clone)]
pub struct Surface {
    pub canvas: GameWindow,
    pub look: SurfaceLook,
    /// A subsurface. Here it is a copy, so drawing on it would not reach its parent.
    pub is_part: bool,
    /// Drawing changes only this part.
    pub clip: Option<PixelArea>,
}

impl Native for Surface {
    fn bytes(&self) -> usize {
        256 + self.canvas.bytes()
    }
}

impl Surface {
    pub fn new(picture: Picture, look: SurfaceLook) -> Outcome<Self> {
        let [width, height] = picture.size();
        if PixelArea::new([0, 0], [width, height]).count() > MOST_PIXELS
            || width.max(height) > LONGEST_SIDE
        {
            return over_limit(Limit::Other(format!(
                "This picture is {width} by {height} pixels, which is far too big. \
                 platlab takes up to {} million pixels, and {LONGEST_SIDE} on a side.",
                MOST_PIXELS / 1_000_000
            )));
        }
        Ok(Self {
            canvas: GameWindow::new(picture),
            look,
            is_part: false,
            clip: None,
        })
    }

    pub fn into_value(self, machine: &mut Machine) -> Outcome {
        let class = state(machine).surface_class;
        machine.new_instance(class, Some(Box::new(self)))
    }
}

pub fn surface(machine: &Machine, value: Value) -> Outcome<&Surface> {
    machine.native(value).map_or_else(
        || {
            let kind = if value.is_none() {
                "None"
            } else {
                machine.type_name(value)
            };
            type_error(format!(
                "argument 1 must be pygame.surface.Surface, not {kind}"
            ))
        },
        Ok,
    )
}

pub fn surface_mut(machine: &mut Machine, value: Value) -> Outcome<&mut Surface> {
    machine
        .native_mut(value)
        .map_or_else(|| type_error("a Surface is needed"), Ok)
}

/// What a Surface holds now. Later drawing on the Surface leaves it as it is.
pub fn picture(machine: &mut Machine, value: Value) -> Outcome<(Picture, SurfaceLook)> {
    let found = surface(machine, value)?;
    if let Some(picture) = found.canvas.settled() {
        return Ok((picture.clone(), found.look));
    }
    with_effort(machine, |machine, effort| {
        let Surface { canvas, look, .. } = surface_mut(machine, value)?;
        canvas.settle(effort);
        let found = (canvas.picture(), *look);
        let bytes = canvas.bytes();
        machine.grow(bytes)?;
        Ok(found)
    })
}

/// The mark that blitting a Surface makes.
pub fn stamp(machine: &mut Machine, value: Value, at: [i32; 2]) -> Outcome<Imprint> {
    let (mut picture, look) = picture(machine, value)?;
    if let Some(key) = look.key {
        picture = picture.keyed(key);
    }
    Ok(Imprint::Picture {
        picture,
        at,
        opacity: look.opacity,
    })
}

pub fn draw(
    machine: &mut Machine,
    target: Value,
    mut mark: Imprint,
    actor: Option<Ref>,
) -> Outcome {
    let (module, line) = machine
        .site()
        .map_or((0, 0), |site| (site.module as u32, site.line as u32));
    let source = StrokeSource {
        module,
        line,
        actor,
    };
    with_effort(machine, |machine, effort| {
        let target = surface_mut(machine, target)?;
        if target.is_part {
            return unsupported("drawing on a subsurface");
        }
        if let (Imprint::Shape(_, colour), false) = (&mut mark, target.look.has_alpha) {
            colour[3] = 255;
        }
        let clip = target.clip;
        target.canvas.draw(Stroke { mark, source, clip }, effort);
        Ok(Value::None)
    })
}
