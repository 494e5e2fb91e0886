//! Draws one AI: its cones, its latest look, what it heard, what it believes, and a label.

use glam::Vec3;

use super::palette::SOUND;
use super::ripples::{LIFE, LIFT};
use super::{Glance, Namer, Timeline};
use crate::sketch::{Sketch, Tint};
use crate::{Ai, AiKey, Belief, ConeKind, Event, Explanation, Pose, VisionSettings, World};

const CLEAR: Tint = Tint::hex(0x6fe87a);
const DIMMED: Tint = Tint::hex(0xffd24d);
const BLOCKED: Tint = Tint::hex(0xff5f5f);
/// How many targets a label tells of.
const LABEL_LINES: usize = 3;
const LABEL_HEIGHT: f32 = 0.5;

impl Ai {
    /// The belief that says most about its mood: the known one that it is surest of, if any.
    pub fn leading_belief(&self) -> Option<&Belief> {
        let rank = |belief: &Belief| (belief.state.is_known(), belief.confidence().to_bits());
        self.mind().beliefs().iter().max_by_key(|belief| rank(belief))
    }
}

impl World {
    /// Draws an AI whose eyes are now at `eyes`. Its rays and sounds show only if it is watched.
    pub fn draw_ai(&self, key: AiKey, eyes: Pose, name_of: Namer, sketch: &mut Sketch) {
        let Some(ai) = self.ai(key) else { return };
        let mood = ai.leading_belief().map(|belief| belief.state).unwrap_or_default().tint();
        if let Some(vision) = &ai.profile().vision {
            draw_cones(vision, eyes, mood, sketch);
        }
        if let Some(watch) = &ai.watch {
            watch.glances.iter().for_each(|glance| draw_glance(glance, sketch));
            draw_heard(&watch.timeline, ai.time(), eyes.position, sketch);
        }
        for belief in ai.mind().beliefs().iter().filter(|belief| belief.state.is_known()) {
            draw_belief(ai, belief, name_of, sketch);
        }
        let mut lines = vec![name_of(ai.identity.actor)];
        let explained = self.explain_all(key, LABEL_LINES);
        let telling = explained.iter().filter(|explanation| explanation.is_telling());
        lines.extend(telling.map(|explanation| caption(explanation, name_of)));
        sketch.label(eyes.position + Vec3::Y * LABEL_HEIGHT, lines.join("\n"), mood);
    }
}

fn caption(explanation: &Explanation, name_of: Namer) -> String {
    let Explanation { target, state, confidence, .. } = explanation;
    format!("{}: {state:?} {confidence:.2} ({})", name_of(*target), explanation.verdict(name_of))
}

fn draw_cones(vision: &VisionSettings, eyes: Pose, tint: Tint, sketch: &mut Sketch) {
    let place = |point: Vec3| eyes.position + eyes.rotation * point;
    for outline in vision.outlines() {
        let tint = tint.faded(if outline.kind == ConeKind::Focal { 1.0 } else { 0.5 });
        sketch.faces.extend(outline.fill.iter().map(|face| (face.map(place), tint.faded(0.07))));
        for [from, to] in outline.level {
            sketch.line(place(from), place(to), tint.faded(0.8).pen(1.5));
        }
    }
}

fn draw_glance(glance: &Glance, sketch: &mut Sketch) {
    let [from, to] = glance.ends;
    let Some(obstacle) = glance.obstacle else { return sketch.line(from, to, CLEAR.pen(1.5)) };
    let tint = if glance.share > 0.0 { DIMMED } else { BLOCKED };
    sketch.line(from, obstacle, tint.pen(1.5));
    sketch.diamond(obstacle, 0.06, tint);
    sketch.dashes(obstacle, to, tint.faded(0.5).pen(1.0));
}

/// Only the latest sound gets a label, since a run of footsteps would pile them up.
fn draw_heard(timeline: &Timeline, now: f64, ears: Vec3, sketch: &mut Sketch) {
    let heard = timeline.marks().rev().find_map(|mark| match &mark.event {
        Event::Hear { location, loudness, sound_name, .. } => {
            Some(((now - mark.time) as f32, *location, format!("{sound_name} {loudness:.2}")))
        }
        _ => None,
    });
    if let Some((age, location, text)) = heard.filter(|heard| heard.0 < LIFE) {
        let tint = SOUND.faded(1.0 - (age / LIFE).powi(3));
        sketch.dashes(ears, location, tint.pen(2.0));
        sketch.label(ears.midpoint(location), text, tint);
    }
}

fn draw_belief(ai: &Ai, belief: &Belief, name_of: Namer, sketch: &mut Sketch) {
    const PIN: Vec3 = Vec3::new(0.0, 0.9, 0.0);
    let (settings, tint) = (&ai.profile().belief, belief.state.tint());
    let (last_known, radius) = (belief.position + LIFT, belief.uncertainty_radius(settings));
    let predicted = belief.predicted_position(settings) + LIFT;
    sketch.ring(last_known, 0.45, tint.pen(3.0));
    if predicted != last_known {
        sketch.dashes(last_known, predicted, tint.pen(2.5));
        sketch.cross(predicted, 0.2, tint.pen(2.5));
    }
    if radius > 0.0 {
        sketch.disc(last_known, radius, tint.faded(0.12));
        sketch.ring(last_known, radius, tint.pen(1.5));
    }
    if belief.is_place() || belief.state.is_missing() {
        sketch.line(last_known, last_known + PIN, tint.pen(2.0));
        sketch.diamond(last_known + PIN, 0.15, tint);
        let text = match belief.is_place() {
            true => format!("{} {:.2}", belief.title(name_of), belief.confidence()),
            false => format!("{}, {:.0} s ago", belief.title(name_of), belief.time_since_sensed),
        };
        sketch.label(last_known + PIN * 1.25, text, tint);
    }
}
