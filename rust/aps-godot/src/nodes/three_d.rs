//! The 3D classes. See `twin`.

#[path = "twins/mod.rs"]
mod twins;

pub use twins::*;

mod dim {
    use aps_core::base::Pose;
    use aps_core::glam::Vec3;
    pub use godot::builtin::{
        PackedVector3Array as Vectors, Transform3D as Transform, Vector3 as Vector,
    };
    use godot::classes::geometry_instance_3d::ShadowCastingSetting;
    use godot::classes::notify::NodeNotification;
    pub use godot::classes::{Marker3D as Marker, Node3D as Spatial};
    use godot::classes::{MeshInstance3D, ShaderMaterial};
    use godot::obj::Gd;

    use crate::glue::convert::ToEngine;
    use crate::glue::dimension::Dimension;
    pub use crate::glue::kinds::Size;
    pub use crate::glue::numbers::{Metres as Length, NavigationLayers, Spacing, Speed};

    pub const DIMENSION: Dimension = Dimension::Three;
    /// `Node3D.NOTIFICATION_ENTER_WORLD`.
    pub const ENTER_WORLD: NodeNotification = NodeNotification::Unknown(41);

    /// A position or a velocity.
    pub fn vector(vector: Vec3) -> Vector {
        vector.to_engine()
    }

    pub fn transform(pose: Pose) -> Transform {
        pose.to_engine()
    }

    /// A 3D cone's material goes on its mesh's surface, where `material_override` replaces it.
    pub fn prepare_cone(cone: &mut MeshInstance3D, _: &Gd<ShaderMaterial>) {
        // Shadows on the floor must not swing with the guard between two updates.
        cone.set_as_top_level(true);
        cone.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    }

    /// The settings in `only_3d` are kept, and those in `only_2d` are left out.
    macro_rules! twin_class {
        (
            $(#[$($attribute:tt)*])* pub struct $class:ident: $base:ident $fields:tt
            settings { $($settings:tt)* } $(only_2d { $($flat:tt)* })? $(only_3d { $($solid:tt)* })? $(impl $items:tt)?
        ) => {
            $crate::nodes::twin::node_class! {
                (Node3D MeshInstance3D Node3DNotification) $base { $(#[$($attribute)*])* } $class $fields
                settings { $($settings)* $($($solid)*)? } $(impl $items)?
            }
        };
    }

    macro_rules! twin_snapshot {
        ($($item:tt)*) => { $crate::nodes::twin::snapshot_class!("" $($item)*); };
    }

    macro_rules! twin_methods {
        ($($item:tt)*) => { $crate::nodes::twin::singleton_methods!("" $($item)*); };
    }

    pub(super) use {twin_class, twin_methods, twin_snapshot};
}
