//! A trace as a picture: a lane for each task, with time running to the right.
//!
//! Each happening has a column, as wide as its label needs. Colours are plain attributes, which every viewer of SVG
//! understands. Each part has a class too, so that a style sheet can give it others.

mod marks;
mod svg;

use svg::{Ink, MUTED, Picture, text_width};

use super::Told;
use super::rows::{Phase, Row, rows};
use super::words::cut;
use crate::explore::trace::Act;
use crate::tower::Ending;
use crate::tower::inspect::TaskId;
use crate::view::text;

const LANE_HEIGHT: i32 = 46;
const MARGIN: i32 = 20;
/// The height of the strip that shows the time, and of the heading and the legend.
const RULER: i32 = 26;
const HEADING: i32 = 48;
const LEGEND: i32 = 40;
const NARROWEST: i32 = 720;
/// Room after the last column, for a word on the tasks that never ended.
const TAIL: i32 = 64;

/// What is drawn around the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A heading, the tasks' names, a legend and a background: a picture that stands alone.
    Whole,
    /// Nothing, for a page that has those already.
    Bare,
}

/// A drawn trace.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Timeline {
    /// The picture.
    pub svg: String,
    /// How far to the right it has got after each number of steps, from none to all.
    pub marks: Vec<i32>,
    /// How far down each lane is.
    pub lanes: Vec<i32>,
}

/// Where things go.
struct Plan<'a> {
    told: &'a Told<'a>,
    rows: Vec<Row<'a>>,
    /// The left edge of each row's column, and then the right edge of the last.
    edges: Vec<i32>,
    top: i32,
    lanes: usize,
}

impl Told<'_> {
    /// The trace as a timeline.
    pub fn timeline(&self, frame: Frame) -> Timeline {
        let rows = rows(self.trace, false);
        let lanes = rows.first().map_or(1, |row| row.phases.len());
        let names = (0..lanes).map(|lane| text_width(&self.name(TaskId(lane)), 13)).max().unwrap_or(0);
        let (left, top) = if frame == Frame::Whole { (MARGIN + names + 20, HEADING + RULER) } else { (8, RULER) };
        let mut plan = Plan { told: self, rows, edges: vec![left], top, lanes };
        plan.measure();

        let unfinished = plan.rows.last().is_some_and(|row| row.phases.iter().any(|&phase| phase != Phase::Absent));
        let (right, bottom) = (plan.end() + if unfinished { TAIL } else { 8 }, top + lanes as i32 * LANE_HEIGHT);
        let heading = format!("{} under {}", text::safe(&cut(&self.source.name, 60)), text::safe(&self.trace.model));
        let heading = heading + &self.cuts(lanes);
        let outcome = cut(&self.outcome(), 60);
        let title = format!("{heading}: {outcome}");
        let mut picture = match frame {
            Frame::Whole => {
                let width = NARROWEST.max(right + MARGIN).max(2 * MARGIN + text_width(&title, 15));
                let mut picture = Picture::alone(width, bottom + LEGEND, &title);
                picture.heading((MARGIN, 32), &heading, &outcome);
                for lane in 0..lanes {
                    picture.name((left - 14, plan.y(lane) + 4), &self.name(TaskId(lane)), Ink::of(lane));
                }
                marks::legend(&mut picture, (MARGIN, bottom + 18));
                picture
            }
            Frame::Bare => Picture::embedded(right, bottom, &title),
        };
        plan.draw_time(&mut picture, right, bottom);
        (0..lanes).for_each(|lane| plan.draw_lane(&mut picture, lane));
        (0..plan.rows.len()).for_each(|index| plan.draw_arrow(&mut picture, index));
        (0..plan.rows.len()).for_each(|index| plan.draw_mark(&mut picture, index));

        let reached = |steps| plan.edges[plan.rows.partition_point(|row| row.number <= steps)];
        let marks = (0..=self.trace.steps.len()).map(reached).collect();
        Timeline { svg: picture.finish(), marks, lanes: (0..lanes).map(|lane| plan.y(lane)).collect() }
    }

    /// What a picture leaves out, to follow its heading.
    fn cuts(&self, lanes: usize) -> String {
        let (tasks, earlier) = (self.trace.tasks.len(), self.trace.earlier.steps);
        let steps = (earlier > 0).then(|| format!(", from step {}", text::number(earlier + 1)));
        let lanes = (lanes < tasks).then(|| format!(", the first {lanes} of {} lanes", text::number(tasks)));
        steps.into_iter().chain(lanes).collect()
    }
}

impl Plan<'_> {
    /// Gives each row a column, and widens columns until every label on a wait or a stretch of time fits.
    fn measure(&mut self) {
        let (mut due, mut time_due) = (vec![0; self.lanes], self.edges[0]);
        for (index, row) in self.rows.iter().enumerate() {
            let (mut left, width) = (self.edges[index], if self.is_last_word(index) { 0 } else { self.width(row) });
            for (lane, due) in due.iter_mut().enumerate() {
                if row.phases[lane] != Phase::Waiting || self.lane_of(row) == Some(lane) {
                    left = left.max(std::mem::take(due) - width / 2);
                }
            }
            if self.is_new_time(index) {
                left = left.max(time_due);
                time_due = left + text_width(&self.time_label(row), 11) + 16;
            }
            if let (Some(lane), Some(label)) = (self.lane_of(row), self.wait_label(row)) {
                due[lane] = left + width / 2 + text_width(&label, 11) + 20;
            }
            self.edges[index] = left;
            self.edges.push(left + width);
        }
        let end = self.end();
        self.edges[self.rows.len()] = due.into_iter().fold(end, i32::max);
    }

    fn end(&self) -> i32 {
        self.edges[self.edges.len() - 1]
    }

    /// The middle of a row's mark.
    fn x(&self, index: usize) -> i32 {
        let own = (0..=index).rfind(|&at| !self.is_last_word(at)).unwrap_or(index);
        self.edges[own] + self.width(&self.rows[own]) / 2
    }

    /// Whether a row is a task's end waking another, or in a nursery cancelling it, which is drawn from the mark of that end.
    fn is_last_word(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let ended = |lane: usize| index > 0 && self.rows[index - 1].phases[lane] == Phase::Absent;
        let is_echo = matches!(row.happening.act, Act::Wakes(_))
            || self.told.is_real() && matches!(row.happening.act, Act::Cancels(_));
        is_echo && row.happening.task.is_some_and(|task| task.0 < self.lanes && ended(task.0))
    }

    fn y(&self, lane: usize) -> i32 {
        self.top + lane as i32 * LANE_HEIGHT + LANE_HEIGHT / 2 + 2
    }

    fn is_new_time(&self, index: usize) -> bool {
        index == 0 || self.rows[index].step.after.clock != self.rows[index - 1].step.after.clock
    }

    fn wait_label(&self, row: &Row) -> Option<String> {
        let Act::Waits(wait) = &row.happening.act else { return None };
        Some(cut(&self.told.awaited(wait, row.happening.span), 36))
    }

    /// A band for each time that the clock shows.
    fn draw_time(&self, picture: &mut Picture, right: i32, bottom: i32) {
        let starts: Vec<_> = (0..self.rows.len()).filter(|&index| self.is_new_time(index)).collect();
        for (band, &start) in starts.iter().enumerate() {
            let (left, right) = (self.edges[start], starts.get(band + 1).map_or(right, |&next| self.edges[next]));
            if band % 2 == 1 {
                picture.band((left, self.top - RULER), (right - left, bottom - self.top + RULER));
            }
            picture.note((left + 7, self.top - 9), &self.time_label(&self.rows[start]), MUTED, "start");
        }
    }

    /// The spans in which a task runs, is ready and waits.
    fn draw_lane(&self, picture: &mut Picture, lane: usize) {
        let (y, mut from, mut phase) = (self.y(lane), 0, Phase::Absent);
        for (index, row) in self.rows.iter().enumerate() {
            let next = row.phases[lane];
            if next != phase {
                // A task that runs again with no row to say so does that a little before its first mark.
                let sudden = next == Phase::Running && self.width(row) > marks::TURN && self.lane_of(row) == Some(lane);
                let x =
                    if sudden && row.happening.task == Some(TaskId(lane)) { self.edges[index] } else { self.x(index) };
                picture.span((from, x), y, phase, Ink::of(lane));
                (from, phase) = (x, next);
            }
        }
        if phase == Phase::Absent {
            return;
        }
        let trace = self.told.trace;
        let (remark, ink) = match &trace.ending {
            _ if trace.goes_on => ("goes on", MUTED),
            Some(Ending::Deadlock) if lane > 0 => ("stuck", svg::RED),
            Some(Ending::Deadlock) => ("", MUTED),
            _ => ("cut off", MUTED),
        };
        let last = self.rows.len() - 1;
        let end =
            if matches!(self.rows[last].happening.act, Act::Exits | Act::Aborts) { self.x(last) } else { self.end() };
        picture.span((from, end), y, phase, Ink::of(lane));
        picture.note((end + 8, y + 4), remark, ink, "start");
    }

    fn time_label(&self, row: &Row) -> String {
        format!("t = {}", self.told.time(row.step.after.clock))
    }
}
