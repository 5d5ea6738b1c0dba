//! Fonts, sizes and colours. One thing has one colour everywhere.

use std::sync::Arc;

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme,
    Vec2, vec2,
};

use course::learn::Action;
use course::sim::Series;

pub const BODY: f32 = 16.0;

pub struct Palette {
    pub ink: Color32,
    pub soft: Color32,
    pub paper: Color32,
    pub panel: Color32,
    pub button: Color32,
    pub edge: Color32,
    pub accent: Color32,
    pub tint: Color32,
    pub marker: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub warm: Color32,
    pub vy: Color32,
    pub y: Color32,
    pub vx: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const LIGHT: Palette = Palette {
    ink: rgb(0x16202e),
    soft: rgb(0x434e60),
    paper: rgb(0xffffff),
    panel: rgb(0xf3f5f9),
    button: rgb(0xe1e6ee),
    edge: rgb(0x7b8799),
    accent: rgb(0x1146a8),
    tint: rgb(0xd6e4ff),
    marker: rgb(0xfff3b8),
    good: rgb(0x08592b),
    bad: rgb(0x9c1010),
    warm: rgb(0x723c00),
    vy: rgb(0x990057),
    y: rgb(0x5129b0),
    vx: rgb(0x00565e),
};

pub const DARK: Palette = Palette {
    ink: rgb(0xf1f4f9),
    soft: rgb(0xb4bfd0),
    paper: rgb(0x11161f),
    panel: rgb(0x1b222e),
    button: rgb(0x2e394b),
    edge: rgb(0x748197),
    accent: rgb(0x9cc2ff),
    tint: rgb(0x1f3560),
    marker: rgb(0x332c0a),
    good: rgb(0x7fe0a3),
    bad: rgb(0xffa39e),
    warm: rgb(0xffc777),
    vy: rgb(0xff9fd0),
    y: rgb(0xc9b5ff),
    vx: rgb(0x6fdde6),
};

impl Palette {
    pub fn series(&self, series: Series) -> Color32 {
        match series.kind() {
            Series::Vy => self.vy,
            Series::Vx | Series::MonsterVx(_) => self.vx,
            Series::Y | Series::Feet | Series::Depth => self.y,
            Series::OnGround => self.good,
            _ => self.accent,
        }
    }

    pub fn action(&self, action: Action) -> Color32 {
        match action {
            Action::Walk => self.good,
            Action::Turn => self.vy,
            Action::Wait => self.warm,
        }
    }

    /// The colours of runs shown beside the main one.
    pub fn other_run(&self, index: usize) -> Color32 {
        [
            self.ink,
            self.accent,
            self.warm,
            self.good,
            self.y,
            self.bad,
            self.vx,
        ][index % 7]
    }
}

pub fn palette(ctx: &Context) -> &'static Palette {
    if ctx.theme() == Theme::Dark {
        &DARK
    } else {
        &LIGHT
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::empty();
    let files: [(&str, &[u8]); 4] = [
        (
            "text",
            base::built_in::bytes("assets/fonts/Inter-Medium.otf"),
        ),
        ("bold", base::built_in::bytes("assets/fonts/Inter-Bold.otf")),
        (
            "code",
            base::built_in::bytes("assets/fonts/JetBrainsMono-Medium.ttf"),
        ),
        ("icons", base::built_in::bytes("assets/fonts/icons.ttf")),
    ];
    fonts
        .font_data
        .extend(files.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    for (family, first) in [
        (FontFamily::Proportional, "text"),
        (bold(BODY).family, "bold"),
        (FontFamily::Monospace, "code"),
    ] {
        let mut names = vec![first.to_owned(), "text".into(), "icons".into()];
        names.dedup();
        fonts.families.insert(family, names);
    }
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
}

fn restyle(style: &mut egui::Style, colours: &Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(14.0)),
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Heading, bold(20.0)),
        (TextStyle::Monospace, FontId::monospace(BODY)),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Monospace;
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(28.0, 26.0);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 11.0;
    spacing.slider_rail_height = 6.0;
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 8.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.paper;
    visuals.extreme_bg_color = colours.paper;
    visuals.faint_bg_color = colours.paper;
    visuals.weak_text_color = Some(colours.soft);
    visuals.selection.bg_fill = colours.accent;
    visuals.selection.stroke = Stroke::new(1.5, colours.paper);
    visuals.window_stroke = Stroke::new(1.0, colours.edge);
    visuals.slider_trailing_fill = true;
    visuals.hyperlink_color = colours.accent;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.text_cursor.blink = false;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (
            &mut widgets.noninteractive,
            colours.panel,
            Stroke::new(1.0, colours.button),
        ),
        (&mut widgets.inactive, colours.button, Stroke::NONE),
        (
            &mut widgets.hovered,
            colours.tint,
            Stroke::new(1.0, colours.accent),
        ),
        (
            &mut widgets.active,
            colours.tint,
            Stroke::new(2.0, colours.accent),
        ),
        (
            &mut widgets.open,
            colours.tint,
            Stroke::new(1.0, colours.accent),
        ),
    ];
    for (look, fill, outline) in looks {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.bg_stroke = outline;
        look.fg_stroke = Stroke::new(1.8, colours.ink);
        look.corner_radius = 6.into();
    }
    widgets.inactive.bg_fill = colours.button.lerp_to_gamma(colours.edge, 0.25);
}

/// Pixels for each point. On a projector, body text is 1/30 of the screen's height.
pub fn zoom(screen: Vec2, projector: bool, text_size: i8) -> f32 {
    let (usual, least) = if projector {
        (vec2(40.0, 30.0) * BODY, vec2(580.0, 435.0))
    } else {
        (vec2(1120.0, 800.0), vec2(780.0, 520.0))
    };
    let wanted = (screen / usual)
        .min_elem()
        .max(if projector { 0.0 } else { 0.85 })
        * 1.1_f32.powi(text_size.into());
    wanted.min((screen / least).min_elem()).max(0.2)
}

/// The size of the words and buttons in one panel, with spacing to match.
pub fn set_text_size(ui: &mut egui::Ui, size: f32) {
    let style = ui.style_mut();
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(size)),
        (TextStyle::Button, FontId::proportional(size.min(20.0))),
        (TextStyle::Monospace, FontId::monospace(size.min(20.0))),
    ]);
    style.spacing.item_spacing = vec2(4.0, (size * 0.3).round());
    style.spacing.button_padding = vec2(size * 0.4, size * 0.15).round();
    style.spacing.interact_size = vec2(24.0, (size * 1.45).round().min(30.0));
}

/// Controls are for the teacher, who stands near. On a projector they leave the room to what the class reads.
pub fn slim_on_the_wall(ui: &mut egui::Ui, projector: bool) {
    if projector {
        set_text_size(ui, 14.0);
        ui.spacing_mut().interact_size.y = 22.0;
    }
}
