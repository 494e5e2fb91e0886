//! Whether a node is 2D or 3D, for code that learns this only as it runs.

use std::fmt::Display;

use aps_core::base::SpaceId;
use aps_core::glam::Vec3;
use godot::prelude::*;

use super::convert::{ToEngine, packed};
use super::pixels;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dimension {
    Two,
    Three,
}

impl Dimension {
    pub const BOTH: [Self; 2] = [Self::Three, Self::Two];

    pub fn of(space: SpaceId) -> Self {
        if space.is_flat() { Self::Two } else { Self::Three }
    }

    pub fn is_flat(self) -> bool {
        self == Self::Two
    }

    /// The first of these in 2D, and the second in 3D.
    pub fn choose<T>(self, in_2d: T, in_3d: T) -> T {
        if self.is_flat() { in_2d } else { in_3d }
    }

    /// A 3D call's name in this dimension: `APSTarget2D.actor`, or `APS.shift_origin_2d`.
    pub fn name(self, call: &str) -> impl Display {
        let (class, member) = call.split_at(call.find('.').unwrap_or(call.len()));
        std::fmt::from_fn(move |formatter| match (self, class) {
            (Self::Three, _) | (_, "APSSquad") => formatter.write_str(call),
            (Self::Two, "APS") => write!(formatter, "{call}_2d"),
            (Self::Two, _) => write!(formatter, "{class}2D{member}"),
        })
    }

    /// A position as a game gets it: a `Vector2` in pixels, or a `Vector3`.
    pub fn position(self, position: Vec3) -> Variant {
        match self {
            Self::Two => pixels::from_metres(position).to_variant(),
            Self::Three => position.to_engine().to_variant(),
        }
    }

    /// Positions as a packed array.
    pub fn positions(self, positions: impl ExactSizeIterator<Item = Vec3>) -> Variant {
        match self {
            Self::Two => packed(positions.map(pixels::from_metres)),
            Self::Three => packed(positions.map(|it| it.to_engine())),
        }
    }

    /// A distance as a game gets it: in pixels, or in metres.
    pub fn length(self, metres: f32) -> f32 {
        metres * self.choose(pixels::per_metre(), 1.0)
    }
}
