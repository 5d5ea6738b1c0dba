//! Clicking and dragging a thing in the picture.

use egui::{CursorIcon, Response, Ui};

use crate::ui::controls::Commands;
use crate::ui::scene::Canvas;
use app::{Command, Pointing, WhyCommand};
use course::sim::Rect;
use inspect::lab::Area;

fn boxed(area: Area) -> Rect {
    Rect::from_topleft([area.left, area.top], area.width, area.height)
}

pub fn point(
    pointing: &Pointing,
    ui: &Ui,
    canvas: &Canvas,
    response: &Response,
    out: &mut Commands,
) {
    let (things, colours) = (&pointing.lately.things, canvas.colours);
    let thing_at = |pos| pointing.lately.thing_at(canvas.point(pos));
    let pressed_at = ui.input(|input| input.pointer.press_origin());
    if let Some(area) = response
        .hover_pos()
        .and_then(|it| things[thing_at(it)?].area)
    {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        canvas.outline(&boxed(area), colours.edge);
    }
    if response.clicked() || response.drag_started() {
        let thing = pressed_at
            .or(response.interact_pointer_pos())
            .and_then(thing_at);
        out.extend(thing.map(|it| Command::Why(WhyCommand::Choose(it))));
    }
    let Some((name, area)) = pointing
        .chosen
        .as_ref()
        .and_then(|(it, _)| Some((&it.name, it.area?)))
    else {
        return;
    };
    canvas.outline(&boxed(area), colours.warm);
    canvas.label(&boxed(area), name, colours.warm);
    // Where it was taken hold of is forgotten by the time that it is let go.
    let grip = crate::ui::widgets::remembering(
        ui,
        "pointed thing's grip",
        |grip: &mut Option<egui::Pos2>| {
            *grip = pressed_at.or(*grip);
            *grip
        },
    );
    let is_held = response.dragged() || response.drag_stopped();
    let grip =
        grip.filter(|&it| is_held && thing_at(it).is_some_and(|it| things[it].area == Some(area)));
    let Some((from, to)) = grip.zip(response.interact_pointer_pos()) else {
        return;
    };
    let [from, to] = [from, to].map(|it| canvas.point(it));
    let there = area.moved([to[0] - from[0], to[1] - from[1]]);
    canvas.outline(&boxed(there), colours.good);
    canvas.arrow(
        [area, there].map(|it| canvas.pos([it.x(), it.y()])),
        colours.good,
    );
    if response.drag_stopped() {
        out.push(Command::Why(WhyCommand::DropAt([there.x(), there.y()])));
    }
}
