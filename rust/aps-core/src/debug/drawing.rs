//! Draws AIs, sounds and searches.

use glam::Vec3;

use super::NameOf;
use crate::ai::{Ai, TimelineEvent};
use crate::base::sketch::{Sketch, Tint};
use crate::base::{AiKey, ObjectId, Pose, SpaceId};
use crate::belief::Belief;
use crate::model::{Event, Explanation, State};
use crate::senses::hearing::{HeardSound, Sound};
use crate::senses::vision::{ConeKind, DebugRay, VisionSettings};
use crate::world::{RecentSounds, World};

const CLEAR: Tint = Tint::hex(0x6fe87a);
const DIMMED: Tint = Tint::hex(0xffd24d);
const BLOCKED: Tint = Tint::hex(0xff5f5f);
/// How many targets a label lists.
const LABEL_LINES: usize = 3;
const LABEL_HEIGHT: f32 = 0.5;

/// Keeps a ring out of the floor.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);
const SOUND: Tint = Tint::hex(0x5fe0e6);
/// The heat map's colours, from the lowest probability that is drawn to the highest.
const HEAT: [Tint; 3] = [
    Tint::hex(0x7a3cff).faded(0.15),
    Tint::hex(0xff4d6d).faded(0.55),
    Tint::hex(0xffe45e).faded(0.8),
];
const FAINTEST: f32 = 0.01;
/// Keeps the heat map out of a floor that the navmesh lies exactly on.
const HEAT_LIFT: Vec3 = Vec3::new(0.0, 0.03, 0.0);

impl RecentSounds {
    /// Draws the sounds that were made in one world, as rings of their range.
    pub fn draw(&self, space: SpaceId, sketch: &mut Sketch) {
        let is_here = |sound: &Sound| {
            sound.maker.map_or(sound.is_flat == space.is_flat(), |maker| maker.space == space)
        };
        for (sound, age) in self.iter().filter(|(sound, _)| is_here(sound)) {
            let (center, tint) = (sound.position + LIFT, SOUND.faded(1.0 - age / Self::LIFE));
            sketch.ring(center, sound.kind.max_range, tint.faded(0.7).pen(1.5));
            sketch.disc(center, 0.15, tint);
        }
    }
}

impl World {
    /// Draws an AI whose eyes are now at `eyes`. Rays show only while it is debugged.
    pub fn draw_ai(&self, key: AiKey, eyes: Pose, name_of: NameOf, sketch: &mut Sketch) {
        let Some(ai) = self.ai(key) else { return };
        let mood = ai.leading_belief().map(|belief| belief.state).unwrap_or_default().tint();
        if let Some(vision) = &ai.profile().senses.vision {
            draw_cones(vision, eyes, mood, sketch);
        }
        ai.debug_rays().iter().for_each(|ray| draw_ray(ray, sketch));
        if let Some(sound) = ai.last_sound() {
            draw_heard(sound, ai.time(), eyes.position, sketch);
        }
        for belief in ai.mind().beliefs().iter().filter(|belief| belief.state.is_known()) {
            draw_belief(ai, belief, name_of, sketch);
        }
        let mut lines = vec![name_of(ai.actor())];
        let explained = self.explain_all(key, LABEL_LINES);
        let telling = explained.iter().filter(|explanation| explanation.is_telling());
        lines.extend(telling.map(|explanation| caption(explanation, name_of)));
        lines.extend(self.call_lines(key, name_of).into_iter().take(LABEL_LINES));
        lines.extend(self.guard_line(key, name_of).map(|(task, why)| format!("{task:?}: {why}")));
        self.draw_goal(key, eyes.position, sketch);
        self.draw_trail_points(key, sketch);
        sketch.label(eyes.position + Vec3::Y * LABEL_HEIGHT, lines.join("\n"), mood);
    }
}

fn caption(explanation: &Explanation, name_of: NameOf) -> String {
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

fn draw_ray(ray: &DebugRay, sketch: &mut Sketch) {
    let [from, to] = ray.ends;
    let Some(obstacle) = ray.obstacle else { return sketch.line(from, to, CLEAR.pen(1.5)) };
    let tint = if ray.share > 0.0 { DIMMED } else { BLOCKED };
    sketch.line(from, obstacle, tint.pen(1.5));
    sketch.diamond(obstacle, 0.06, tint);
    sketch.dashes(obstacle, to, tint.faded(0.5).pen(1.0));
}

/// Only the latest sound gets a label, since the labels of footsteps would overlap.
fn draw_heard(sound: &HeardSound, now: f64, ears: Vec3, sketch: &mut Sketch) {
    let age = sound.age(now) / RecentSounds::LIFE;
    if age >= 1.0 {
        return;
    }
    let (tint, text) =
        (SOUND.faded(1.0 - age.powi(3)), format!("{} {:.2}", sound.sound_name, sound.loudness));
    sketch.label(ears.midpoint(sound.heard_from), text, tint);
    let Some(way) = &sound.way else { return sketch.dashes(ears, sound.location, tint.pen(2.0)) };
    for (from, to) in way.points().zip(way.points().skip(1)) {
        sketch.dashes(from, to, tint.pen(2.5));
    }
    for stop in &way.stops {
        let (size, tint) = if stop.is_corner { (0.08, tint) } else { (0.14, DIMMED) };
        sketch.diamond(stop.point, size, tint);
    }
}

fn draw_belief(ai: &Ai, belief: &Belief, name_of: NameOf, sketch: &mut Sketch) {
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

impl TimelineEvent {
    /// The colour of the signal's state, or else the colour for sounds and other stimuli.
    pub fn tint(&self) -> Tint {
        match self.event {
            Event::Suspect { .. } | Event::Telegraph { .. } => State::Suspected.tint(),
            Event::Detect { .. } => State::Detected.tint(),
            Event::Track { .. } => State::Tracked.tint(),
            Event::Lost { .. } | Event::SightLost { .. } => State::Lost.tint(),
            Event::Remember { .. } => State::Remembered.tint(),
            Event::Forget { .. } | Event::AllClear => State::Undetected.tint(),
            Event::PlaceChanged { state, .. } => state.tint(),
            _ => SOUND,
        }
    }
}

impl State {
    /// The state's colour in every debug view.
    pub fn tint(self) -> Tint {
        Tint::hex(match self {
            Self::Undetected | Self::Expired => 0x9cc2f5,
            Self::Suspected => 0xffc94d,
            Self::Detected => 0xff8a4d,
            Self::Tracked => 0xff5a5f,
            Self::Lost => 0xc792ff,
            Self::Remembered => 0xb3aacb,
        })
    }
}

impl World {
    /// Draws a search, if it is looking for a target.
    pub fn draw_search(&self, id: ObjectId, sketch: &mut Sketch) {
        let Some(search) = self.searches.get(&id).filter(|it| it.is_searching()) else {
            return;
        };
        for (cell, likelihood) in search.likelihoods() {
            let Some(tint) = heat(likelihood) else { continue };
            for piece in &cell.pieces {
                let fan = piece[1..].windows(2).map(|side| [piece[0], side[0], side[1]]);
                sketch.faces.extend(fan.map(|face| (face.map(|corner| corner + HEAT_LIFT), tint)));
            }
        }
        for hideout in search.hideouts().filter(|it| it.share > 0.0) {
            let (top, tint) = (hideout.position + Vec3::Y * 2.2, State::Lost.tint());
            sketch.line(hideout.doorstep + HEAT_LIFT, top, tint.pen(1.5));
            sketch.label(top, format!("{:.0}%", 100.0 * hideout.share), tint);
        }
        let pen = State::Lost.tint().pen(2.0);
        for (key, point) in search.destinations() {
            if let Some(ai) = self.ai(key) {
                sketch.dashes(ai.position(), point, pen);
                sketch.ring(point + HEAT_LIFT, 0.35, Tint::WHITE.pen(2.5));
            }
        }
    }
}

fn heat(likelihood: f32) -> Option<Tint> {
    // The square root keeps low probabilities visible next to a peak.
    (likelihood >= FAINTEST).then(|| Tint::along(HEAT, likelihood.sqrt()))
}
