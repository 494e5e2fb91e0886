//! The 2D classes. See `twin`.

#[path = "twins/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is written once for both dimensions")]
mod twins;

pub use twins::*;

mod dim {
    use aps_core::base::Pose;
    use aps_core::glam::Vec3;
    pub use godot::builtin::{
        PackedVector2Array as Vectors, Transform2D as Transform, Vector2 as Vector,
    };
    use godot::classes::notify::NodeNotification;
    pub use godot::classes::{Marker2D as Marker, Node2D as Spatial};
    use godot::classes::{MeshInstance2D, ShaderMaterial};
    use godot::obj::Gd;

    use crate::glue::dimension::Dimension;
    pub use crate::glue::kinds::PixelSize as Size;
    pub use crate::glue::numbers::{
        FlatNavigationLayers as NavigationLayers, PixelSpacing as Spacing, PixelSpeed as Speed,
        Pixels as Length,
    };
    use crate::glue::pixels;

    pub const DIMENSION: Dimension = Dimension::Two;
    /// `CanvasItem.NOTIFICATION_ENTER_CANVAS`.
    pub const ENTER_WORLD: NodeNotification = NodeNotification::Unknown(32);

    /// A position or a velocity.
    pub fn vector(vector: Vec3) -> Vector {
        pixels::from_metres(vector)
    }

    pub fn transform(pose: Pose) -> Transform {
        Transform::from_angle_origin(pixels::flatten(pose.forward()).angle(), vector(pose.position))
    }

    pub fn prepare_cone(cone: &mut MeshInstance2D, material: &Gd<ShaderMaterial>) {
        // A top-level node would be drawn over everything.
        cone.set_draw_behind_parent(true);
        if cone.get_material().is_none() {
            cone.set_material(material);
        }
    }

    /// The settings in `only_2d` are kept, and those in `only_3d` are left out.
    macro_rules! twin_class {
        (
            $(#[$($attribute:tt)*])* pub struct $class:ident: $base:ident $fields:tt
            settings { $($settings:tt)* } $(only_2d { $($flat:tt)* })? $(only_3d { $($solid:tt)* })? $(impl $items:tt)?
        ) => { pastey::paste! {
            // gdext's own errors give the Rust name, so the struct has the 2D name.
            pub use [<$class "2D">] as $class;

            $crate::nodes::twin::node_class! {
                (Node2D MeshInstance2D CanvasItemNotification) $base { $(#[$($attribute)*])* } [<$class "2D">] $fields
                settings { $($settings)* $($($flat)*)? } $(impl $items)?
            }
        }};
    }

    macro_rules! twin_snapshot {
        ($($item:tt)*) => { $crate::nodes::twin::snapshot_class!("2D" $($item)*); };
    }

    macro_rules! twin_methods {
        ($($item:tt)*) => { $crate::nodes::twin::singleton_methods!("_2d" $($item)*); };
    }

    pub(super) use {twin_class, twin_methods, twin_snapshot};
}
