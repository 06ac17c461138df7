//! The shapes that a timeline is made of.

use std::fmt::{Arguments, Write};

use unicode_width::UnicodeWidthStr;

use crate::view::text::markup;
use crate::view::trace::rows::Phase;

const SANS: &str = "Inter, system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";
const MONO: &str = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

pub(super) type Point = (i32, i32);

/// A colour: its name in classes, and its value on a light and on a dark ground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink(&'static str, &'static str, &'static str);

pub(super) const INK: Ink = Ink("ink", "#22262e", "#e4e6eb");
pub(super) const MUTED: Ink = Ink("muted", "#666e7c", "#9aa2b1");
pub(super) const RED: Ink = Ink("red", "#cf3545", "#ff7b86");
const PAPER: Ink = Ink("paper", "#ffffff", "#191c22");
const BAND: Ink = Ink("band", "#f3f4f7", "#21252d");
const TASKS: [Ink; 6] = [
    Ink("task1", "#3568d4", "#7aa5ff"),
    Ink("task2", "#0c8574", "#4cc9b4"),
    Ink("task3", "#b06a00", "#eab04f"),
    Ink("task4", "#8a4fd0", "#bf97f7"),
    Ink("task5", "#4f8420", "#98cc63"),
    Ink("task6", "#bb4491", "#f08ccb"),
];

impl Ink {
    /// The colour of a lane. The top level's is the plainest.
    pub fn of(lane: usize) -> Self {
        lane.checked_sub(1).map_or(MUTED, |task| TASKS[task % TASKS.len()])
    }
}

/// The attributes that fill a shape and outline it.
fn paint(fill: Option<Ink>, stroke: Option<Ink>) -> String {
    let classes = [fill.map(|ink| format!("fill-{}", ink.0)), stroke.map(|ink| format!("stroke-{}", ink.0))];
    let class = Vec::from_iter(classes.into_iter().flatten()).join(" ");
    let stroke = stroke.map(|ink| format!(r#" stroke="{}""#, ink.1)).unwrap_or_default();
    format!(r#"class="{class}" fill="{}"{stroke}"#, fill.map_or("none", |ink| ink.1))
}

/// Roughly how wide a text is. It errs on the wide side, since the font is the viewer's.
pub(super) fn text_width(text: &str, size: i32) -> i32 {
    (text.width() as i32 * size * 58 + 99) / 100
}

#[derive(Clone, Copy)]
pub(super) enum Arrow {
    Spawn,
    Wake,
    Cancel,
}

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Dot,
    Timer,
    Cross,
    Done,
    Stopped,
    Failed,
}

pub(super) struct Picture(String);

impl Picture {
    /// A picture for a page, whose style sheet sets the dark colours.
    pub fn embedded(width: i32, height: i32, title: &str) -> Self {
        let (mut picture, title) = (Self(String::new()), markup(title));
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let look = format!(r#"font-family="{SANS}" stroke-linecap="round" stroke-linejoin="round""#);
        picture.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {look} role="img" aria-label="{title}">"#
        ));
        picture
    }

    /// A picture with a ground of its own, which is dark if the viewer's is.
    pub fn alone(width: i32, height: i32, title: &str) -> Self {
        let mut picture = Self::embedded(width, height, title);
        picture.add(format_args!("<style>@media (prefers-color-scheme: dark) {{"));
        for Ink(name, _, dark) in [INK, MUTED, RED, PAPER, BAND].into_iter().chain(TASKS) {
            picture.add(format_args!(".fill-{name} {{ fill: {dark} }} .stroke-{name} {{ stroke: {dark} }}"));
        }
        picture.add(format_args!("}}</style>"));
        picture.add(format_args!(r#"<rect width="{width}" height="{height}" rx="8" {}/>"#, paint(Some(PAPER), None)));
        picture
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    fn add(&mut self, element: Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// Draws things that show a tip when they are pointed at.
    pub fn titled(&mut self, tip: &str, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!("<g><title>{}</title>", markup(tip)));
        draw(self);
        self.add(format_args!("</g>"));
    }

    fn text(&mut self, (x, y): Point, text: &str, ink: Ink, look: Arguments) {
        if !text.is_empty() {
            self.add(format_args!(
                r#"<text x="{x}" y="{y}" {} {look}>{}</text>"#,
                paint(Some(ink), None),
                markup(text)
            ));
        }
    }

    pub fn heading(&mut self, (x, y): Point, subject: &str, outcome: &str) {
        let (subject, outcome, ink) = (markup(subject), markup(outcome), paint(Some(INK), None));
        let outcome =
            format!(r#"<tspan dx="12" font-family="{MONO}" font-size="14" font-weight="400">{outcome}</tspan>"#);
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" {ink} font-size="15" font-weight="600">{subject}{outcome}</text>"#
        ));
    }

    pub fn name(&mut self, at: Point, name: &str, ink: Ink) {
        self.text(at, name, ink, format_args!(r#"font-size="13" font-weight="600" text-anchor="end""#));
    }

    pub fn note(&mut self, at: Point, text: &str, ink: Ink, anchor: &str) {
        self.text(at, text, ink, format_args!(r#"font-size="11" text-anchor="{anchor}""#));
    }

    fn rectangle(&mut self, (x, y): Point, (width, height): Point, radius: i32, look: &str) {
        self.add(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {look}/>"#));
    }

    fn path(&mut self, (x, y): Point, moves: &str, look: &str) {
        self.add(format_args!(r#"<path d="M{x} {y}{moves}" {look}/>"#));
    }

    fn circle(&mut self, (x, y): Point, radius: i32, look: &str) {
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {look}/>"#));
    }

    pub fn band(&mut self, at: Point, size: Point) {
        self.rectangle(at, size, 6, &paint(Some(BAND), None));
    }

    pub fn span(&mut self, (from, to): (i32, i32), y: i32, phase: Phase, ink: Ink) {
        let (fill, width) = (paint(Some(ink), None), to - from);
        match phase {
            _ if width <= 0 => {}
            Phase::Absent => {}
            Phase::Running => self.rectangle((from, y - 6), (width, 12), 3, &fill),
            Phase::Ready => self.rectangle((from, y - 6), (width, 12), 3, &(fill + r#" opacity=".28""#)),
            Phase::Calling => self.rectangle((from, y - 2), (width, 4), 0, &fill),
            Phase::Waiting => {
                let dotted = paint(None, Some(ink)) + r#" stroke-width="1.5" stroke-dasharray=".1 4.5""#;
                self.path((from, y), &format!("h{width}"), &dotted);
            }
        }
    }

    pub fn print_width(text: &str) -> i32 {
        text.width() as i32 * 8 + 14
    }

    pub fn print(&mut self, (x, y): Point, text: &str, ink: Ink) {
        let (width, look) = (Self::print_width(text), paint(Some(PAPER), Some(ink)) + r#" stroke-width="1.5""#);
        self.rectangle((x - width / 2, y - 11), (width, 22), 6, &look);
        let look = format!(r#"font-family="{MONO}" font-size="13" font-weight="700" text-anchor="middle""#);
        self.text((x, y + 5), text, INK, format_args!(r#"{look} xml:space="preserve""#));
    }

    /// An arrow that runs straight along or across the lanes.
    pub fn arrow(&mut self, from: Point, to: Point, arrow: Arrow) {
        let (ink, dashes) = match arrow {
            Arrow::Spawn => (MUTED, ""),
            Arrow::Wake => (MUTED, r#" stroke-dasharray="3 4""#),
            Arrow::Cancel => (RED, ""),
        };
        let (dx, dy) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
        let shaft = format!("L{} {}", to.0 - 5 * dx, to.1 - 5 * dy);
        self.path(from, &shaft, &format!(r#"{} stroke-width="1.25"{dashes}"#, paint(None, Some(ink))));
        let head = format!("l{} {}l{} {}z", -7 * dx - 3 * dy, -7 * dy - 3 * dx, 6 * dy, 6 * dx);
        self.path(to, &head, &paint(Some(ink), None));
    }

    pub fn symbol(&mut self, at: Point, symbol: Symbol, ink: Ink) {
        const CROSS: &str = "m-3-3l6 6m0-6l-6 6";
        let (fill, outline, moves, pen) = match symbol {
            Symbol::Dot => return self.circle(at, 3, &paint(Some(PAPER), None)),
            Symbol::Timer => (PAPER, ink, "m0-4v4l3 2", ink),
            Symbol::Cross => (PAPER, RED, CROSS, RED),
            Symbol::Done => (ink, ink, "m-3.5 0l2.5 3l4.5-5.5", PAPER),
            Symbol::Stopped => (RED, RED, CROSS, PAPER),
            Symbol::Failed => (RED, RED, "m0-4v4.5m0 3.3v.2", PAPER),
        };
        self.circle(at, 8, &(paint(Some(fill), Some(outline)) + r#" stroke-width="1.5""#));
        self.path(at, moves, &(paint(None, Some(pen)) + r#" stroke-width="1.6""#));
    }
}
