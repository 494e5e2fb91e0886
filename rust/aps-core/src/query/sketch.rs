//! Draws a query's candidates and their scores.

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::{Considered, Outcome, RawScore, Test, TestKind, Verdict};
use crate::base::sketch::{Sketch, Tint};

/// Labels are slow, and more than this could not be read.
const MOST_LABELS: usize = 256;

/// Lifts markers above the navmesh, which the editor draws too.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);
const CAPTION_HEIGHT: Vec3 = Vec3::new(0.0, 2.4, 0.0);

/// The colours for scores from 0 to 1. Discs also grow with the score, for colour-blind users.
const SCALE: [Tint; 3] = [Tint::hex(0xf2453d), Tint::hex(0xffc933), Tint::hex(0x2fe06a)];
const DISCARDED: Tint = Tint::hex(0xd0d3dc);
const EDGE: Tint = Tint::hex(0x14161c);

/// What a drawing has besides the candidates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Captions {
    /// Whether each survivor shows its score.
    pub has_scores: bool,
    /// Whether one candidate shows the result of each test.
    pub has_breakdown: bool,
    /// The index in [`Outcome::drawn`] for the breakdown. The winner, if unset or out of range.
    pub selected: Option<usize>,
    /// Where to show the message that says why there is no winner.
    pub origin: Vec3,
}

impl Outcome {
    /// Every candidate after a thorough run, and otherwise the results.
    pub fn drawn(&self) -> Cow<'_, [Considered]> {
        if !self.considered.is_empty() {
            return Cow::Borrowed(&self.considered);
        }
        let results = self.results.iter().map(|result| Considered {
            position: result.candidate.position,
            verdict: Verdict::Scored(result.score),
            marks: result.marks.iter().copied().map(Some).collect(),
        });
        results.collect()
    }

    /// A disc for each survivor, a star for the winner, a ring at its peek position, and a cross for each of
    /// the rest.
    pub fn sketch(&self, tests: &[Test], captions: Captions) -> Sketch {
        let (mut sketch, drawn) = (Sketch::default(), self.drawn());
        let winner = self.results.first().and_then(|winner| {
            let verdict = Verdict::Scored(winner.score);
            drawn
                .iter()
                .position(|one| one.position == winner.candidate.position && one.verdict == verdict)
        });
        let selected = captions.selected.filter(|&index| index < drawn.len()).or(winner);
        if captions.has_breakdown {
            if let Some(index) = selected {
                let title =
                    if selected == winner { "Winner".into() } else { format!("Candidate {index}") };
                point_out(&mut sketch, &drawn[index], &title, tests);
            }
            if winner.is_none() {
                sketch.label(
                    captions.origin + CAPTION_HEIGHT,
                    format!("No result: {}", self.message),
                    SCALE[1],
                );
            }
        }
        if let Some((from, peek)) =
            self.results.first().and_then(|it| Some((it.candidate.position, it.candidate.peek?)))
        {
            sketch.line(from + LIFT, peek + LIFT, Tint::WHITE.pen(2.0));
            sketch.ring(peek + LIFT, 0.25, Tint::WHITE.pen(2.0));
        }
        for (index, candidate) in drawn.iter().enumerate() {
            let at = candidate.position + LIFT;
            let Verdict::Scored(score) = candidate.verdict else {
                sketch.cross(at, 0.22, EDGE.pen(4.5));
                sketch.cross(at, 0.2, DISCARDED.pen(2.0));
                continue;
            };
            if Some(index) == winner {
                star(&mut sketch, at + LIFT);
            } else {
                let radius = 0.16.lerp(0.32, score);
                sketch.disc(at, radius, Tint::along(SCALE, score));
                sketch.ring(at, radius, EDGE.pen(1.5));
            }
            if captions.has_scores && sketch.labels.len() < MOST_LABELS {
                sketch.label(at + Vec3::Y * 0.4, format!("{score:.2}"), Tint::WHITE);
            }
        }
        sketch
    }
}

impl Considered {
    /// The candidate's verdict, and then a line for each test.
    pub fn breakdown(&self, tests: &[Test]) -> String {
        let verdict = match self.verdict {
            Verdict::Scored(score) => format!("score {score:.2}"),
            Verdict::Discarded(test) => format!("discarded by {}", tests[test].kind.name()),
            Verdict::Held => "claimed by another".into(),
        };
        let lines = tests.iter().zip(&self.marks).map(|(test, &mark)| line_for(test, mark));
        Vec::from_iter(std::iter::once(verdict).chain(lines)).join("\n")
    }
}

fn line_for(test: &Test, mark: Option<RawScore>) -> String {
    let name = test.kind.name();
    let Some(mark) = mark else { return format!("{name} not run") };
    let result = match test.scoring_weight() {
        _ if test.discards(mark.raw) => "FAILED".into(),
        0.0 => "passed".into(),
        weight => format!("{:.2} × {weight}", test.curved(mark.raw)),
    };
    match (mark.measure, test.kind) {
        (Some(degrees), TestKind::Direction { .. }) => format!("{name} {result} ({degrees:.0}°)"),
        (Some(metres), _) => format!("{name} {result} ({metres:.1} m)"),
        (None, _) => format!("{name} {result}"),
    }
}

fn point_out(sketch: &mut Sketch, candidate: &Considered, title: &str, tests: &[Test]) {
    let (at, pen) = (candidate.position + LIFT, Tint::WHITE.pen(2.0));
    sketch.ring(at, 0.7, pen);
    sketch.line(at, at + CAPTION_HEIGHT, pen);
    sketch.label(
        at + CAPTION_HEIGHT,
        format!("{title}: {}", candidate.breakdown(tests)),
        Tint::WHITE,
    );
}

fn star(sketch: &mut Sketch, center: Vec3) {
    let corner = |index: usize| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * index as f32 / 10.0) * [0.65, 0.27][index % 2];
        center + Vec3::new(y, 0.0, -x)
    };
    for index in 0..10 {
        sketch.faces.push(([center, corner(index), corner(index + 1)], Tint::WHITE));
        sketch.line(corner(index), corner(index + 1), EDGE.pen(1.5));
    }
}
