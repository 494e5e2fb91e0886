//! The part of the floor where vision would notice someone, for a game to show to its player.
//!
//! The cone is a fan of spokes. Their directions are fixed in the world, so shadows hold still as the eyes
//! turn. Where two spokes differ, more go between them, until the edge is found.

mod spoke;
mod view;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use spoke::Spoke;
pub use spoke::Triangle;
pub use view::{ConeBand, ConeSettings, ConeView};

use crate::base::{Budget, RAY};
use crate::model::Stance;
use crate::physics::{Physics, Section, Viewpoint};
use crate::scene::Atmosphere;

/// The default of `APS.cone_budget`.
pub const DEFAULT_CONE_BUDGET: u32 = 10_000;

/// Angles are counted in this many steps to a full turn.
const TURN: u32 = 2048;
/// The steps between the spokes that check the floor with rays of their own.
const COARSE: u32 = 32;
/// Seconds after which the level is traced again, since a door may have moved.
const LIFETIME: f32 = 0.3;
/// Eyes that move less than this, in metres, keep their sections.
const STILL: f32 = 0.01;
/// After this many spokes, edges are no longer refined.
const MOST_SPOKES: usize = 512;
/// How many places can be tested for one unit of a budget.
const PLACES_PER_UNIT: u32 = 8;
/// A position counts as on the floor from this many metres below the floor to a standing height above.
const SUNK: f32 = 0.5;

/// One AI's floor cone: its last finished shape, and the work on the next.
#[derive(Default)]
pub struct FloorCone {
    /// The view that `triangles` show.
    view: Option<ConeView>,
    triangles: Vec<Triangle>,
    sections: Option<Sections>,
    sweep: Option<Sweep>,
}

/// What rays have found around one position of the eyes.
struct Sections {
    viewpoint: Viewpoint,
    /// By angle, each with the reach that it was traced to.
    traced: FxHashMap<u32, (Section, f32)>,
    age: f32,
}

/// One pass around the eyes, which can stop after any spoke.
struct Sweep {
    view: ConeView,
    /// The spokes that are finished, in order of angle.
    done: Vec<(u32, Spoke)>,
    /// The spokes that may need others before them, the next one last.
    ahead: Vec<(u32, Spoke)>,
}

impl FloorCone {
    /// The last finished shape, relative to [`origin`](Self::origin).
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// Where the eyes were for the last finished shape. `None` until there is a shape.
    pub fn origin(&self) -> Option<Vec3> {
        self.view.as_ref().map(|view| view.eyes.position)
    }

    /// Whether the last finished shape covers a position, for someone in this stance.
    pub fn contains(&self, position: Vec3, stance: Stance) -> bool {
        let Some(view) = &self.view else { return false };
        let mut bands = self
            .triangles
            .iter()
            .filter(|it| it.band == ConeBand::Anyone || stance == Stance::Standing);
        bands.any(|triangle| {
            let height = triangle.height_of(position - view.eyes.position);
            height.is_some_and(|it| (-SUNK..=view.settings.standing_height).contains(&it))
        })
    }

    /// Lets `seconds` pass.
    pub fn age(&mut self, seconds: f32) {
        self.sections.iter_mut().for_each(|sections| sections.age += seconds);
    }

    /// Works until the shape is up to date or the budget is spent. Returns whether the shape has changed.
    pub(crate) fn update(
        &mut self,
        view: ConeView,
        (physics, atmosphere): (&mut dyn Physics, &Atmosphere),
        budget: &mut Budget,
    ) -> bool {
        if self.sweep.is_none() && !budget.is_spent() {
            self.begin(view, physics);
        }
        let (Some(sweep), Some(sections)) = (&mut self.sweep, &mut self.sections) else {
            return false;
        };
        while !sweep.is_finished() && !budget.is_spent() {
            sweep.advance(|view, angle, beside| {
                sections.spoke(view, (angle, beside), (physics, atmosphere), budget)
            });
        }
        let Some(Sweep { view, done, .. }) = self.sweep.take_if(|sweep| sweep.is_finished()) else {
            return false;
        };
        let mut triangles = Vec::with_capacity(self.triangles.len());
        done.windows(2).for_each(|pair| pair[0].1.join(&pair[1].1, &mut triangles));
        let (has_moved, has_changed) =
            (self.view.as_ref() != Some(&view), triangles != self.triangles);
        if has_changed && !has_moved {
            // Something in view is moving, so the next tick looks again.
            sections.age = LIFETIME;
        }
        (self.view, self.triangles) = (Some(view), triangles);
        has_moved || has_changed
    }

    fn begin(&mut self, mut view: ConeView, physics: &mut dyn Physics) {
        if let Some(old) = &self.view
            && old.eyes.position.distance(view.eyes.position) < STILL
        {
            (view.eyes.position, view.feet) = (old.eyes.position, old.feet);
        }
        let is_fresh = self.sections.as_ref().is_some_and(|it| it.age < LIFETIME)
            && self.view.as_ref().is_some_and(|old| old.shares_sections_with(&view));
        if !is_fresh {
            let (viewpoint, traced) = (view.viewpoint(physics), FxHashMap::default());
            self.sections = Some(Sections { viewpoint, traced, age: 0.0 });
        }
        if !is_fresh || self.view.as_ref() != Some(&view) {
            self.sweep = Some(Sweep { view, done: Vec::new(), ahead: Vec::new() });
        }
    }
}

impl Sweep {
    fn is_finished(&self) -> bool {
        self.done.last().is_some_and(|last| last.0 == TURN)
    }

    /// Makes at most one spoke. `spoke_at` takes its angle, and the angles of the spokes on either side.
    fn advance(&mut self, mut spoke_at: impl FnMut(&ConeView, u32, Option<[u32; 2]>) -> Spoke) {
        let Some((from, left)) = self.done.last() else {
            return self.done.push((0, spoke_at(&self.view, 0, None)));
        };
        let Some((to, right)) = self.ahead.last() else {
            return self.ahead.push((from + COARSE, spoke_at(&self.view, from + COARSE, None)));
        };
        // A very narrow cone can lie between two empty spokes.
        let gaze = (self.view.eyes.forward().xz().to_angle() / TAU).rem_euclid(1.0) * TURN as f32;
        let hides_gaze =
            left.is_empty() && right.is_empty() && (*from..*to).contains(&(gaze as u32));
        let is_plain = to - from < COARSE && left.is_near(right) && !hides_gaze;
        if to - from > 1 && !is_plain && self.done.len() < MOST_SPOKES {
            let angle = from.midpoint(*to);
            let middle = spoke_at(&self.view, angle, Some([*from, *to]));
            if hides_gaze || !middle.lies_between(left, right) {
                return self.ahead.push((angle, middle));
            }
            self.done.push((angle, middle));
        }
        self.done.extend(self.ahead.pop());
    }
}

impl Sections {
    fn spoke(
        &mut self,
        view: &ConeView,
        (angle, beside): (u32, Option<[u32; 2]>),
        (physics, atmosphere): (&mut dyn Physics, &Atmosphere),
        budget: &mut Budget,
    ) -> Spoke {
        let (angle, casts) = (angle % TURN, physics.casts());
        let direction = direction(angle as f32 / TURN as f32);
        let reach = view.reach(direction);
        if reach == 0.0 {
            return Spoke::empty(direction);
        }
        if self.traced.get(&angle).is_none_or(|traced| traced.1 < reach) {
            let beside =
                beside.into_iter().flatten().filter_map(|it| self.traced.get(&(it % TURN)));
            let beside: Vec<_> = beside.map(|traced| &traced.0).collect();
            let section = self.viewpoint.section(direction, reach, &beside, physics);
            self.traced.insert(angle, (section, reach));
        }
        let (section, mut places) = (&self.traced[&angle].0, 0);
        let spoke = Spoke::new(direction, section, |stretch, distance| {
            places += 1;
            view.band((section, stretch), (direction, distance), atmosphere)
        });
        budget.spend((physics.casts() - casts) as u32 * RAY + places / PLACES_PER_UNIT);
        spoke
    }
}

/// The level direction that is this share of a turn from +X toward +Z.
fn direction(share: f32) -> Vec3 {
    Vec2::from_angle(share * TAU).extend(0.0).xzy()
}
