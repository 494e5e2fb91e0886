//! What one look would read of an imagined intruder, standing or crouched, at each of many places.

use glam::{Vec2, Vec3};

use super::exposure::{Body, Sightlines, visible_share};
use super::formula::{Prospect, Subject};
use super::{ConeSettings, Look, VisionSettings, cones, keep_traced};
use crate::model::Stance;
use crate::physics::{LineEnd, Occlusion};
use crate::scene::{Atmosphere, Figure, Observer, Points, Scene};

const STANCES: [Stance; 2] = [Stance::Standing, Stance::Crouched];
/// However an intruder is turned, no shoulder is further than this many metres from its middle.
const SHOULDER: f32 = 0.3;

/// Arrays of two have the standing intruder first.
pub(crate) struct Survey<'a> {
    vision: &'a VisionSettings,
    observer: Observer,
    point_count: u32,
    /// With their feet at the origin.
    figures: [Figure; 2],
    lines: [Sightlines<'a>; 2],
    /// The cosine and the sine of the widest cone's half angle.
    widest: Vec2,
    /// How far from a standing intruder's middle any part of an intruder may be.
    extent: f32,
}

/// What vision could make of an intruder at one place, if it showed and were lit.
#[derive(Clone, Copy)]
pub(crate) struct Chance {
    /// For the default figure, standing still.
    still: Option<Prospect>,
    /// For an intruder who is turned the worst way, before its motion.
    worst: Prospect,
    /// Only the rear cone sees the place.
    pub is_behind: bool,
}

/// How much of an intruder shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Shown {
    /// 0 if too little shows to register.
    pub share: f32,
    pub has_head: bool,
}

impl Chance {
    /// The reading of a still, default intruder, and the most for any intruder before its motion, each
    /// with its exposure.
    pub fn readings(&self, [exposure, most]: [f32; 2], light: f32) -> (f32, f32) {
        let still = self.still.map_or(0.0, |it| it.reading(exposure, light));
        (still, self.worst.reading(most, light))
    }
}

impl<'a> Survey<'a> {
    /// What hides each stance. No pawn does, since the survey is of the level.
    pub fn occlusions(vision: &VisionSettings) -> [Occlusion; 2] {
        STANCES.map(|it| vision.occlusion().without_pawns().for_height(it.height()))
    }

    pub fn new(
        mut look: Look<'a>,
        body: ConeSettings,
        occlusions: &'a [Occlusion; 2],
        scene: &mut dyn Scene,
    ) -> Self {
        let lines = occlusions.each_ref().map(|it| look.sightlines(it, scene));
        let heights = [body.standing_height, body.crouched_height].map(|it| it.max(0.01));
        Self {
            vision: look.vision,
            observer: look.observer,
            point_count: look.quality.max_vision_samples,
            figures: heights.map(|it| Figure::imagined(&look.observer, Vec3::ZERO, it)),
            lines,
            widest: Vec2::from_angle(cones::widest_angle(look.vision).to_radians()),
            extent: SHOULDER.hypot((heights[0] / 2.0).max(heights[1] - heights[0] / 2.0)),
        }
    }

    /// The middle and the head of an intruder in a stance, which are where light is measured.
    pub fn lit_parts(&self, feet: Vec3, stance: usize) -> [Vec3; 2] {
        let figure = &self.figures[stance];
        [feet + figure.middle, feet + figure.points[0].0]
    }

    /// Takes no rays.
    pub fn chances(&self, feet: Vec3, atmosphere: &Atmosphere) -> [Option<Chance>; 2] {
        let eyes = self.observer.eyes;
        let offset = feet + self.figures[0].middle - eyes.position;
        let distance = offset.length();
        let is_near = distance < self.vision.near_range.hypot(self.vision.near_range) + self.extent;
        // The cosine and the sine of the cone's angle and the body's together, times the distance.
        let edge = self
            .widest
            .rotate(Vec2::new((distance.powi(2) - self.extent.powi(2)).sqrt(), self.extent));
        if !is_near && edge.y > 0.0 && offset.dot(eyes.forward()) < edge.x {
            return [None; 2];
        }
        [0, 1].map(|stance| self.chance(feet, stance, is_near, atmosphere))
    }

    fn chance(
        &self,
        feet: Vec3,
        stance: usize,
        is_near: bool,
        atmosphere: &Atmosphere,
    ) -> Option<Chance> {
        let (figure, eyes) = (&self.figures[stance], self.observer.eyes.position);
        let nearest = is_near.then(|| figure.nearest_part(eyes - feet)).flatten();
        let prospect = |points: &[(Vec3, f32)], speed: f32| {
            let (middle, nearest) = (feet + figure.middle, nearest.map(|it| feet + it));
            let subject = Subject { points, middle, nearest, speed };
            self.vision.prospect(&self.observer, atmosphere, &subject).ok()
        };
        let points = self.points(feet, stance);
        let still = prospect(&points, 0.0);
        let (worst, is_behind) = match still.filter(|_| !is_near) {
            Some(still) => (still, false),
            None => {
                let (head, low) = (points[0].0, points[points.len().min(3) - 1].0);
                let near = (eyes - head).with_y(0.0).normalize_or_zero() * SHOULDER;
                let side = near.cross(Vec3::Y);
                let around =
                    [head, low].map(|it| [it, it + side, it - side, it + near].map(|it| (it, 1.0)));
                let wide = around.as_flattened();
                let has_rear = self.vision.enable_rear_motion_cone;
                let behind = || Some((has_rear.then(|| prospect(wide, f32::MAX))??, true));
                prospect(wide, 0.0).or(still).map(|it| (it, false)).or_else(behind)?
            }
        };
        Some(Chance { still, worst: worst.without_motion(), is_behind })
    }

    /// How much of each stance shows. Where lines to a few heights agree, the other points get no ray.
    pub fn shown(&mut self, feet: Vec3, chance: Chance, scene: &mut dyn Scene) -> [Shown; 2] {
        let is_close = chance.worst.is_close();
        if !self.observer.space.is_flat() {
            let [tall, low] = self.figures.each_ref().map(|it| &it.points);
            let [top, bottom, chest, crouched_head] = [tall[0].0, low[2].0, tall[1].0, low[0].0];
            let mut share_at =
                |point| self.lines[0].trace_apart(scene, LineEnd::at(feet + point)).share;
            let share = share_at(top);
            // A window can lie between a hidden head and hidden hips.
            let mut others =
                [bottom, chest, crouched_head].into_iter().take(if share > 0.0 { 1 } else { 3 });
            if others.all(|point| share_at(point) == share) {
                let has_head = share > visible_share(is_close);
                return [0, 1].map(|it| {
                    self.if_enough(it, Shown { share, has_head }, (usize::from(has_head), 1))
                });
            }
        }
        [0, 1].map(|stance| {
            let points = self.points(feet, stance);
            let body =
                Body { actor: self.observer.actor, points: &points, capsule: None, is_close };
            let seen = self.lines[stance].apart(|lines| lines.measure(scene, &body, &mut None));
            let shown = Shown { share: seen.share, has_head: seen.head.is_some() };
            self.if_enough(stance, shown, (seen.visible_points, points.len()))
        })
    }

    fn if_enough(&self, stance: usize, shown: Shown, points: (usize, usize)) -> Shown {
        let is_enough = self.vision.shows_enough(shown.share, points, STANCES[stance]);
        if is_enough { shown } else { Shown::default() }
    }

    fn points(&self, feet: Vec3, stance: usize) -> Points {
        let Observer { eyes, space, is_side_on, .. } = self.observer;
        let mut points = self.figures[stance].points_facing(eyes.position - feet);
        keep_traced(&mut points, self.point_count, space.is_flat() && !is_side_on);
        points.iter_mut().for_each(|point| point.0 += feet);
        points
    }
}
