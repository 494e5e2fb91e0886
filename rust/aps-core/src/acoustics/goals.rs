//! The listeners that a spread has yet to reach.

use glam::{Vec3, Vec4};

use crate::nav::Place;

/// Where one listener is.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub place: Place,
    /// A way is of use only if more than this many metres are left at its end.
    pub to_beat: f32,
}

/// Every step of a spread measures to all of its goals, so they are kept four to a vector.
pub(super) struct Goals {
    /// Each goal that is left, with its number.
    list: Vec<(usize, Goal)>,
    /// The x, y, z and `to_beat` of four goals each.
    packed: Vec<[Vec4; 4]>,
}

impl Goals {
    pub fn new(goals: &[Goal]) -> Self {
        let mut new =
            Self { list: goals.iter().copied().enumerate().collect(), packed: Vec::new() };
        new.pack();
        new
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// How many measurements `most_left` takes.
    pub fn measures(&self) -> usize {
        self.packed.len()
    }

    pub fn remove(&mut self, number: usize) {
        self.list.retain(|goal| goal.0 != number);
        self.pack();
    }

    /// The most that any goal could get of `left` metres at a point, if that is of use to the goal.
    pub fn most_left(&self, point: Vec3, left: f32) -> Option<f32> {
        let at_goals = |&[x, y, z, to_beat]: &[Vec4; 4]| {
            let [x, y, z] = [x - point.x, y - point.y, z - point.z];
            let rest = left - (x * x + y * y + z * z).sqrt();
            Vec4::select(rest.cmpgt(to_beat), rest, Vec4::NEG_INFINITY)
        };
        let most = self.packed.iter().map(at_goals).fold(Vec4::NEG_INFINITY, Vec4::max);
        Some(most.max_element()).filter(|it| it.is_finite())
    }

    fn pack(&mut self) {
        let pack = |four: &[(usize, Goal)]| {
            let goals = [0, 1, 2, 3].map(|index| four[index.min(four.len() - 1)].1);
            let rows = goals.map(|goal| goal.place.point.extend(goal.to_beat));
            [0, 1, 2, 3].map(|part| Vec4::from(rows.map(|row| row[part])))
        };
        self.packed = self.list.chunks(4).map(pack).collect();
    }
}
