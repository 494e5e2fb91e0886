//! The resources that make a query's candidates.

use aps_core::base::Name;
use aps_core::glam::Vec3;
use aps_core::query::{Generator, GeneratorKind};
use godot::prelude::*;

use crate::glue::convert::ToCore;
use crate::glue::dimension::Dimension;
use crate::glue::help::type_help;
use crate::glue::input::Checked;
use crate::glue::numbers::{Layers, Metres, Spacing};

/// A resource with the settings that every generator has, followed by the class's own settings.
macro_rules! generator {
    ($(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* } settings { $($own:tt)* } $($rest:tt)*) => {
        $crate::glue::class::resource! {
            $(#[$($attribute)*])*
            pub struct $class {
                $($fields)*
                common: Generator,
            }

            settings {
                /// The context that candidates are generated around.
                center_context: StringName => common.center_context;
                /// The least distance from the center to a candidate along the ground, in metres, 0
                /// or more.
                radius_min: Metres => common.radius_min;
                /// The greatest distance from the center to a candidate along the ground, in
                /// metres, 0 or more.
                radius_max: Metres => common.radius_max;
                /// How far above or below the center a candidate may be, in metres, 0 or more. Keep
                /// this under the height of a storey.
                vertical_range: Metres => common.vertical_range;
                $($own)*
            }
            $($rest)*
        }
    };
}

generator! {
    /// Points in an even spiral between two radii, put on the navmesh.
    pub struct APSEqsRingGenerator {}
    settings {}
}

generator! {
    /// Points in a square grid that reaches `radius_max` from the center, except within
    /// `radius_min`, put on the navmesh.
    pub struct APSEqsGridGenerator {
        #[init(val = GeneratorKind::GRID_SPACING)]
        step: f32,
    }
    settings {
        /// Metres between points, 0.01 or more. The spacing grows if the profile allows too few
        /// `candidates`.
        spacing: Spacing => step;
    }
}

generator! {
    /// Random points on the navmesh between two radii, spread evenly by area.
    pub struct APSEqsNavmeshRandomGenerator {}
    settings {}
}

generator! {
    /// Each `APSCoverPoint` in range, and the cover that APS finds along the navmesh's border.
    pub struct APSEqsCoverPointsGenerator {
        #[init(val = true)]
        finds_its_own: bool,
        #[init(val = 1)]
        mask: u32,
    }
    settings {
        /// Whether to add cover found along the navmesh's border to the authored points.
        use_generated: bool => finds_its_own;
        /// The physics layers that count as cover. The default, layer 1 alone, stands for the project's
        /// wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        occlusion_mask: Layers => mask, if |it| it.finds_its_own;
    }
}

generator! {
    /// The free slots of each `APSSmartObject` in range.
    pub struct APSEqsSmartObjectsGenerator {
        #[export]
        #[var(rename = type)]
        object_type: StringName,
    }
    settings {}
}

type_help!(
    APSEqsSmartObjectsGenerator,
    "Limits the generator to objects with this [member APSSmartObject.type]. Empty means any type."
);

generator! {
    /// The position of each node of a group that is in range. This generator needs no navmesh.
    pub struct APSEqsGroupGenerator {
        group_name: Name,
    }
    settings {
        /// The name of the group whose nodes are the candidates.
        group: StringName => group_name;
    }
}

generator! {
    /// Points from a script of your own. Extend it, and override `_generate`, or `_generate_2d` in 2D.
    ///
    /// `radius_min` and `radius_max` are for the script to read; APS does not limit the points to
    /// them.
    pub struct APSEqsCustomGenerator {
        #[init(val = true)]
        is_projected: bool,
    }
    settings {
        /// Whether to put each point on the navmesh, and drop a point that has no navmesh nearby.
        project_to_navmesh: bool => is_projected;
    }

    impl {
        /// Returns an array of `Vector3` for one position of the center context. It is called
        /// during the physics tick, and must not `await`.
        #[func(virtual, gd_self)]
        fn generate(_this: Gd<Self>, center: Vector3) -> Variant {
            let _ = center;
            Variant::nil()
        }

        /// What `_generate` is to a 3D query, for a 2D query: it returns an array of `Vector2`, in pixels.
        /// The radii stay in metres, so multiply them by `APS.get_pixels_per_metre`.
        #[func(virtual, gd_self)]
        fn generate_2d(_this: Gd<Self>, center: Vector2) -> Variant {
            let _ = center;
            Variant::nil()
        }
    }
}

impl APSEqsCustomGenerator {
    /// Runs the script, and returns its result.
    pub fn ask(
        resource: &mut Gd<Resource>,
        center: Vec3,
        dimension: Dimension,
    ) -> Checked<Variant> {
        let method = dimension.choose("_generate_2d", "_generate");
        let result = resource.try_call(method, &[dimension.position(center)]);
        result.map_err(|_| format!("the generator's script must define {method}(center)"))
    }
}

macro_rules! kinds {
    ($($class:ident($own:ident) => $kind:expr;)*) => {
        /// The classes that the inspector offers.
        pub(super) const CLASSES: &[&str] = &[$(stringify!($class)),*];

        /// The generator as plain data, or `None` if the resource is not a generator.
        pub(super) fn compile(resource: Gd<Resource>) -> Option<Generator> {
            $(if let Ok(generator) = resource.clone().try_cast::<$class>() {
                let $own = generator.bind();
                return Some(Generator { kind: $kind, ..$own.common.clone() });
            })*
            None
        }
    };
}

kinds! {
    APSEqsRingGenerator(own) => GeneratorKind::Ring;
    APSEqsGridGenerator(own) => GeneratorKind::Grid { spacing: own.step };
    APSEqsNavmeshRandomGenerator(own) => GeneratorKind::NavmeshRandom;
    APSEqsCoverPointsGenerator(own) => GeneratorKind::CoverPoints { use_generated: own.finds_its_own, occlusion_mask: own.mask };
    APSEqsSmartObjectsGenerator(own) => GeneratorKind::SmartObjects { object_type: own.object_type.to_core() };
    APSEqsGroupGenerator(own) => GeneratorKind::Group { group: own.group_name.clone() };
    APSEqsCustomGenerator(own) => GeneratorKind::Custom { project_to_navmesh: own.is_projected };
}
