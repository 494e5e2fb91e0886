//! Whether vision would notice a still, lit person who stands at a place.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::{ActorId, Bounds, Name, Pose, SpaceId};
use crate::model::Stance;
use crate::physics::Panorama;
use crate::scene::{Atmosphere, BODY_RADIUS, Figure, Observer, Points};
use crate::senses::vision::formula::{Prospect, Subject};
use crate::senses::vision::{VisionSettings, cones, keep_traced, visible_share};

/// A floor cone ends this many metres from the eyes, whatever vision's range.
const LONGEST: f32 = 200.0;
/// A turn is divided into this many sectors, each with a reach of its own.
pub(super) const SECTORS: usize = 64;

/// The person that a floor cone is drawn for. `APSVisionCone` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct ConeSettings {
    pub standing_height: f32,
    pub crouched_height: f32,
}

impl Default for ConeSettings {
    fn default() -> Self {
        Self {
            standing_height: Stance::Standing.height(),
            crouched_height: Stance::Crouched.height(),
        }
    }
}

/// Who gets noticed at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConeBand {
    /// Someone who stands, and someone who crouches.
    Anyone,
    /// Only someone who stands.
    Standing,
    /// Only someone who crouches, as behind a half-raised shutter.
    Crouched,
}

/// Whether someone crouched is noticed, and whether someone standing is.
pub(super) type Noticed = [bool; 2];
/// As much of that as is known.
pub(super) type Known = [Option<bool>; 2];

impl ConeBand {
    pub(super) fn of(noticed: Noticed) -> Option<Self> {
        [Self::Anyone, Self::Standing, Self::Crouched]
            .into_iter()
            .find(|it| it.noticed() == noticed)
    }

    pub(super) fn noticed(self) -> Noticed {
        [self != Self::Standing, self != Self::Crouched]
    }

    pub(super) fn holds(self, stance: Stance) -> bool {
        self.noticed()[usize::from(stance == Stance::Standing)]
    }
}

/// All that a floor cone's shape depends on, other than the level's colliders.
#[derive(Clone, PartialEq)]
pub struct ConeView {
    pub(crate) vision: VisionSettings,
    pub(crate) settings: ConeSettings,
    pub(crate) observer: Observer,
    /// Only the volumes that change vision's range.
    pub(crate) atmosphere: Atmosphere,
    /// The height of the observer's feet, relative to its eyes.
    pub(crate) feet: f32,
    /// The weakest reading that gets noticed, before the AI's weight and pain.
    pub(crate) least: f32,
    /// How many of a body's points the AI traces.
    pub(crate) point_count: u32,
    /// The longest range that any volume gives vision.
    pub(crate) range: f32,
    /// The collision layers that block sight.
    pub(crate) layers: u32,
    /// Within this many metres of the eyes, the back of a one-sided face blocks sight too.
    pub(crate) backs_block_within: f32,
}

/// Someone in one stance, with their feet at the origin.
pub(super) struct Person {
    stance: Stance,
    height: f32,
    points: Points,
    total_weight: f32,
}

impl ConeView {
    /// The actor that looks.
    pub fn actor(&self) -> ActorId {
        self.observer.actor
    }

    /// The actor's world.
    pub fn space(&self) -> SpaceId {
        self.observer.space
    }

    /// The eyes' position and facing.
    pub fn pose(&self) -> Pose {
        self.observer.eyes
    }

    /// The eyes' position.
    pub fn eyes(&self) -> Vec3 {
        self.observer.eyes.position
    }

    /// No part of the cone is further than this many metres from the eyes.
    pub fn range(&self) -> f32 {
        self.range.min(LONGEST)
    }

    /// The tags of the surfaces that sight may pass.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        self.vision.surface_transmission.iter().map(|listed| &listed.0)
    }

    /// All that `share_through` depends on: the layers that block sight, and each tag's share.
    pub fn surfaces(&self) -> (u32, &[(Name, f32)]) {
        (self.layers, &self.vision.surface_transmission)
    }

    /// The share of sight that passes each surface of a collider with these layers and tags.
    pub fn share_through(&self, layers: u32, tags: &[Name], is_area: bool) -> f32 {
        let listed = self.vision.surface_transmission.iter().filter(|it| tags.contains(&it.0));
        let share = listed.map(|it| it.1).reduce(f32::min).unwrap_or(f32::from(is_area));
        if layers & self.layers == 0 { 1.0 } else { share }
    }

    /// A box that the cone lies in.
    pub fn bounds(&self) -> Bounds {
        self.bounds_of(&self.reaches())
    }

    /// The focal cone's half angle at its far end, in radians.
    pub(super) fn narrowest_angle(&self) -> f32 {
        cones::focal_half_angle(&self.vision, self.range, self.range).to_radians()
    }

    pub(super) fn bounds_of(&self, reaches: &[f32; SECTORS]) -> Bounds {
        let rim = (0..SECTORS).flat_map(|it| [it, it + 1].map(|side| edge_of(side) * reaches[it]));
        let poles = [Vec3::Y, Vec3::NEG_Y].map(|it| it * self.range());
        let around = Bounds::around(rim.map(|it| it.extend(0.0).xzy()).chain(poles));
        let Bounds { min, max } = around.unwrap_or(Bounds::EVERYWHERE).grown(2.0 * BODY_RADIUS);
        Bounds { min: min + self.eyes(), max: max + self.eyes() }
    }

    /// The furthest that anyone could be noticed in each sector.
    pub(super) fn reaches(&self) -> [f32; SECTORS] {
        let mut edges: [f32; SECTORS] = std::array::from_fn(|it| self.reach(edge_of(it)));
        // A very narrow cone can lie between two edges.
        let gaze = self.observer.eyes.forward().xz().normalize_or(Vec2::X);
        edges[sector_of(gaze)] = edges[sector_of(gaze)].max(self.reach(gaze));
        // Someone who stands just outside a cone may have a shoulder inside it.
        let around =
            |sector: usize| (SECTORS - 1..SECTORS + 3).map(move |it| (sector + it) % SECTORS);
        std::array::from_fn(|sector| around(sector).map(|it| edges[it]).fold(0.0, f32::max))
    }

    /// The default figure in each stance, the lower first, as seen along a level direction.
    pub(super) fn people(&self, direction: Vec2) -> impl Iterator<Item = Person> {
        let ConeSettings { standing_height, crouched_height } = self.settings;
        let is_flat = self.observer.space.is_flat();
        let stances = [(Stance::Crouched, crouched_height), (Stance::Standing, standing_height)];
        stances.into_iter().skip(usize::from(is_flat)).map(move |(stance, height)| {
            let height = if is_flat { 0.0 } else { height.max(0.01) };
            let figure = Figure::of_person(Vec3::ZERO, height);
            let mut points = figure.points_facing(-direction.extend(0.0).xzy());
            keep_traced(&mut points, self.point_count, is_flat);
            let total_weight = points.iter().map(|point| point.1).sum();
            Person { stance, height, points, total_weight }
        })
    }

    /// Who gets noticed with their feet at this offset from the eyes. A stance that is `known` is not tested.
    pub(super) fn noticed(
        &self,
        people: &[Person],
        feet: Vec3,
        known: Known,
        panorama: &mut Panorama,
    ) -> Noticed {
        let low = known[0].unwrap_or_else(|| self.notices(&people[0], feet, panorama));
        let tall = || people.get(1).map_or(low, |person| self.notices(person, feet, panorama));
        [low, known[1].unwrap_or_else(tall)]
    }

    /// More points can only add to a reading, so this stops at the first that is enough.
    fn notices(&self, person: &Person, feet: Vec3, panorama: &mut Panorama) -> bool {
        panorama.bodies += 1;
        let (mut prospect, mut exposure, mut visible) = (None, 0.0, 0);
        for &(point, weight) in person.points.iter() {
            let share = panorama.share_at(feet + point);
            if share == 0.0 {
                continue;
            }
            prospect = prospect.or_else(|| self.prospect(person, feet));
            let Some(prospect) = &prospect else { return false };
            exposure += share * weight / person.total_weight;
            visible += usize::from(share > visible_share(prospect.is_close()));
            if prospect.reading(exposure, 1.0) >= self.least
                && self.vision.shows_enough(exposure, (visible, person.points.len()), person.stance)
            {
                return true;
            }
        }
        false
    }

    /// `None` if the person would go unnoticed even in full view.
    fn prospect(&self, person: &Person, feet: Vec3) -> Option<Prospect> {
        let (spine, feet) = ((-feet.y).clamp(0.0, person.height), feet + self.eyes());
        let mut points = [(Vec3::ZERO, 0.0); 5];
        points.iter_mut().zip(&person.points).for_each(|(to, it)| *to = (feet + it.0, it.1));
        let subject = Subject {
            points: &points[..person.points.len()],
            middle: feet + Vec3::Y * person.height / 2.0,
            nearest: Some(feet + Vec3::Y * spine),
            speed: 0.0,
        };
        let prospect = self.vision.prospect(&self.observer, &self.atmosphere, &subject).ok();
        prospect.filter(|it| it.reading(1.0, 1.0) >= self.least)
    }

    fn reach(&self, direction: Vec2) -> f32 {
        let eyes = self.observer.eyes;
        let (gaze, level) = (eyes.forward(), direction.extend(0.0).xzy());
        // The line in this direction's vertical plane that is nearest to the gaze.
        let nearest = level * gaze.dot(level).max(0.2) + Vec3::Y * gaze.y;
        let in_view = eyes.rotation.inverse() * nearest;
        let in_view = if self.observer.is_side_on { in_view.yxz() } else { in_view };
        let reach = cones::reach_along(&self.vision, self.range, in_view);
        let is_near = self.vision.is_in_near_angle(gaze, direction);
        let near = if is_near { self.vision.near_range + BODY_RADIUS } else { 0.0 };
        reach.max(near).min(self.range())
    }
}

/// The direction in which a sector begins. Sectors count from +X toward +Z.
fn edge_of(sector: usize) -> Vec2 {
    Vec2::from_angle(sector as f32 * TAU / SECTORS as f32)
}

pub(super) fn sector_of(direction: Vec2) -> usize {
    ((direction.to_angle() / TAU + 1.0) * SECTORS as f32) as usize % SECTORS
}
