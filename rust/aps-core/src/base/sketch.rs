//! Lines, faces and labels in world space, for a host to draw. Each debug view is a sketch.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

/// A colour in sRGB, and its opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint(pub [f32; 4]);

impl Tint {
    /// The colour that is `share` of the way along a gradient, from 0 to 1.
    pub(crate) fn along([low, middle, high]: [Self; 3], share: f32) -> Self {
        let (from, to) = if share < 0.5 { (low, middle) } else { (middle, high) };
        let share = if share < 0.5 { 2.0 * share } else { 2.0 * share - 1.0 };
        Self(Vec4::from(from.0).lerp(to.0.into(), share).into())
    }

    /// White.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour, written as `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    /// This colour, with its opacity multiplied by `share`.
    pub const fn faded(self, share: f32) -> Self {
        let [red, green, blue, opacity] = self.0;
        Self([red, green, blue, opacity * share])
    }

    /// A pen of this colour, this many pixels wide.
    pub const fn pen(self, width: f32) -> Pen {
        Pen { tint: self, width }
    }
}

/// What a line is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// The line's colour.
    pub tint: Tint,
    /// The line's width in pixels, at any distance.
    pub width: f32,
}

/// Text that faces the camera, drawn just above its position.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The position of the bottom of the text.
    pub position: Vec3,
    /// One line or several.
    pub text: String,
    /// The text's colour.
    pub tint: Tint,
}

/// A drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// Straight lines, drawn over the faces.
    pub lines: Vec<([Vec3; 2], Pen)>,
    /// Triangles, seen from both sides.
    pub faces: Vec<([Vec3; 3], Tint)>,
    /// Text labels.
    pub labels: Vec<Label>,
}

impl Sketch {
    /// Adds a straight line.
    pub fn line(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        if (to - from).try_normalize().is_some() {
            self.lines.push(([from, to], pen));
        }
    }

    /// Adds a dashed line.
    pub fn dashes(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        const DASH: f32 = 0.2;
        const MOST_DASHES: f32 = 64.0;
        let pieces = 2.0 * (from.distance(to) / DASH / 2.0).min(MOST_DASHES).floor() + 1.0;
        for piece in (0..pieces as u32).step_by(2) {
            let along = |piece: u32| from.lerp(to, piece as f32 / pieces);
            self.line(along(piece), along(piece + 1), pen);
        }
    }

    /// Adds a horizontal circle.
    pub fn ring(&mut self, center: Vec3, radius: f32, pen: Pen) {
        for [from, to] in rim(center, radius) {
            self.line(from, to, pen);
        }
    }

    /// Adds a filled horizontal circle.
    pub fn disc(&mut self, center: Vec3, radius: f32, tint: Tint) {
        self.faces.extend(rim(center, radius).map(|[from, to]| ([center, from, to], tint)));
    }

    /// Adds a horizontal X.
    pub fn cross(&mut self, center: Vec3, radius: f32, pen: Pen) {
        for arm in [Vec3::new(radius, 0.0, radius), Vec3::new(radius, 0.0, -radius)] {
            self.line(center - arm, center + arm, pen);
        }
    }

    /// Adds a solid octahedron.
    pub fn diamond(&mut self, center: Vec3, radius: f32, tint: Tint) {
        let waist = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        for (side, tip) in (0..4).flat_map(|side| [(side, Vec3::Y), (side, Vec3::NEG_Y)]) {
            let corners = [waist[side], waist[(side + 1) % 4], tip];
            self.faces.push((corners.map(|corner| center + corner * radius), tint));
        }
    }

    /// Adds a text label.
    pub fn label(&mut self, position: Vec3, text: impl Into<String>, tint: Tint) {
        self.labels.push(Label { position, text: text.into(), tint });
    }
}

fn rim(center: Vec3, radius: f32) -> impl Iterator<Item = [Vec3; 2]> {
    let sides = (24.0 * radius.sqrt()).clamp(12.0, 96.0) as u32;
    let corner = move |index: u32| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * index as f32 / sides as f32) * radius;
        center + Vec3::new(x, 0.0, y)
    };
    (0..sides).map(move |index| [corner(index), corner(index + 1)])
}
