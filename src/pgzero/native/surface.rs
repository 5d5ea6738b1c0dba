//! pygame's Surface: an image, or the window.

use super::state::{LibraryState, check_effort, state};
use crate::paint::{
    Colour, Effort, GameWindow, Imprint, MOST_PIXELS, Picture, PixelArea, Stroke, StrokeSource,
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

#[inline(always)]
pub fn surface(machine: &Machine, value: Value) -> Outcome<&Surface> {
    machine
        .native(value)
        .map_or_else(|| not_a_surface(machine, value), Ok)
}

#[cold]
fn not_a_surface<T>(machine: &Machine, value: Value) -> Outcome<T> {
    let kind = if value.is_none() {
        "None"
    } else {
        machine.type_name(value)
    };
    type_error(format!(
        "argument 1 must be pygame.surface.Surface, not {kind}"
    ))
}

pub fn surface_mut(machine: &mut Machine, value: Value) -> Outcome<&mut Surface> {
    surface_and_effort(machine, value).map(|(surface, _)| surface)
}

/// What a Surface holds now. Later drawing on the Surface leaves it as it is.
#[inline(always)]
pub fn picture(machine: &mut Machine, value: Value) -> Outcome<(Picture, SurfaceLook)> {
    let found = surface(machine, value)?;
    if let Some(picture) = found.canvas.settled() {
        return Ok((picture.clone(), found.look));
    }
    settled_picture(machine, value)
}

fn settled_picture(machine: &mut Machine, value: Value) -> Outcome<(Picture, SurfaceLook)> {
    let (Surface { canvas, look, .. }, effort) = surface_and_effort(machine, value)?;
    canvas.settle(effort);
    let (found, bytes) = ((canvas.picture(), *look), canvas.bytes());
    check_effort(effort)?;
    machine.grow(bytes).map(|()| found)
}

#[inline(always)]
fn surface_and_effort(machine: &mut Machine, value: Value) -> Outcome<(&mut Surface, &mut Effort)> {
    match machine.native_and_state::<Surface, LibraryState>(value) {
        Some((surface, state)) => Ok((surface, &mut state.effort)),
        None => type_error("a Surface is needed"),
    }
}

/// The mark that blitting a Surface makes.
#[inline(always)]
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

#[inline(always)]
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
    let (target, effort) = surface_and_effort(machine, target)?;
    if target.is_part {
        return unsupported("drawing on a subsurface");
    }
    if let (Imprint::Shape(_, colour), false) = (&mut mark, target.look.has_alpha) {
        colour[3] = 255;
    }
    let clip = target.clip;
    target.canvas.draw(Stroke { mark, source, clip }, effort);
    check_effort(effort).map(|()| Value::None)
}
