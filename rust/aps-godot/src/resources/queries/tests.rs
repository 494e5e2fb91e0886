//! The resources that filter and score a query's candidates.

use aps_core::glam::Vec3;
use aps_core::query;
use aps_core::query::{Band, ContextPoint, PathExposure, Peek, Sight, Test, TestKind};
use godot::classes::Curve;
use godot::prelude::*;

use crate::glue::convert::bake;
use crate::glue::dimension::Dimension;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::kinds::Slot;
use crate::glue::numbers::{Degrees, Layers, Metres, Multiplier};
use crate::resources::enums::{Combine, CoverQuality, Preference, Purpose};

/// A resource with the class's own settings, followed by the settings that every test has.
macro_rules! query_test {
    ($(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* } settings { $($own:tt)* } $($rest:tt)*) => {
        $crate::glue::class::resource! {
            $(#[$($attribute)*])*
            pub struct $class {
                $($fields)*
                #[init(val = Test::of(TestKind::Custom))]
                common: Test,
                response: Option<Gd<Curve>>,
            }

            settings {
                $($own)*
                /// The context that this test measures against: `Querier`, or the name of a context
                /// in the profile.
                context: StringName => common.context, if |it| it.kind().has_context();
                /// How this test's scores are combined when its context has several positions.
                combine: Combine => common.combine, if |it| it.kind().has_context();
                /// Whether this test discards a candidate whose raw score is 0, adds to the score,
                /// or both.
                purpose: Purpose => common.purpose;
                /// How much this test counts, relative to the other scoring tests, from 0 to 1000.
                weight: Multiplier => common.weight, if |it| it.common.purpose != query::Purpose::FilterOnly;
                /// Maps the raw score, from left to right, to the final score, which is clamped
                /// from 0 to 1.
                curve: Slot<Curve> => response, if |it| it.common.purpose != query::Purpose::FilterOnly;
            }
            $($rest)*
        }
    };
}

query_test! {
    /// Scores the distance along the ground from a context.
    ///
    /// The score is 1 inside the band. Outside, it falls to 0 over 0.5 m. If the test only scores, it
    /// falls over a quarter of the band's width, if that is more.
    pub struct APSEqsDistanceTest {
        #[init(val = Band::DISTANCE)]
        band: Band,
    }
    settings {
        /// The near edge of the band, in metres, 0 or more.
        band_min: Metres => band.band_min;
        /// The far edge of the band, in metres, 0 or more.
        band_max: Metres => band.band_max;
        /// Whether the whole band scores 1, or one end scores 1 and the other end 0.
        prefer: Preference => band.prefer;
    }
}

query_test! {
    /// Scores the angle at a context between the querier and the candidate, as for a flank.
    ///
    /// While the querier follows an answer that `keep_current_bonus` keeps, the angle is from where it set out.
    pub struct APSEqsDirectionTest {
        #[init(val = TestKind::FLANK_DEG)]
        degrees: f32,
    }
    settings {
        /// The angle that scores 1, in degrees from 0 (the querier's side) to 180 (the far side).
        desired_angle_deg: Degrees => degrees;
    }
}

query_test! {
    /// Scores low cover 0.5, high cover 1, and anything else 0.
    pub struct APSEqsCoverQualityTest {
        least: query::CoverQuality,
    }
    settings {
        /// Cover of a lower quality than this scores 0.
        min_quality: CoverQuality => least;
    }
}

query_test! {
    /// Scores 1 for cover whose wall is toward a context, to within about 78 degrees.
    pub struct APSEqsCoverFacingTest {}
    settings {}
}

query_test! {
    /// Scores 0 for a candidate that another actor has claimed, and 1 otherwise.
    pub struct APSEqsUnclaimedTest {}
    settings {}
}

query_test! {
    /// Scores 1 or 0 by whether a context can see the candidate. Actors never block the line.
    pub struct APSEqsLineOfSightTest {
        sight: Sight,
    }
    settings {
        /// Whether a hidden candidate scores 1, instead of a visible candidate.
        prefer_occluded: bool => sight.prefer_occluded;
        /// The height of the body that is looked at, in metres, 0 or more. The body is hidden only
        /// if all of it is, and heights are from the floor. 0 casts one ray, from eye to eye.
        body_height: Metres => sight.body_height;
        /// Whether the querier looks from the candidate at the context, as for a flank, instead of
        /// the reverse. With a `body_height`, a context that is an actor is as tall as when it was
        /// last seen.
        look_from_candidate: bool => sight.look_from_candidate;
        /// Whether to use the `occlusion_mask` and `surface_transmission` of the querier's vision,
        /// if the querier has vision, so that a window is not cover. With `look_from_candidate`,
        /// the vision's range counts too.
        use_querier_vision: bool => sight.use_querier_vision;
        /// The height of the line above the context's feet, in metres, 0 or more. With a
        /// `body_height`, an actor also looks from where its eyes really are.
        context_eye_height: Metres => sight.context_eye_height;
        /// The height of the line above the floor at a candidate, in metres, 0 or more. With a
        /// `body_height` it is used only for `look_from_candidate`, and for a querier that has no
        /// body.
        candidate_eye_height: Metres => sight.candidate_eye_height;
        /// The height of the line above the floor at a candidate that is cover, in metres, 0 or
        /// more. With a `body_height` it is used only for `look_from_candidate`.
        cover_eye_height: Metres => sight.cover_eye_height;
        /// The physics layers that block the line, unless the querier's vision is used. The default,
        /// layer 1 alone, stands for the project's wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        occlusion_mask: Layers => sight.occlusion_mask;
    }
}

query_test! {
    /// Scores 1 for a candidate where the querier can crouch out of a context's sight, and from which
    /// it can see that context by standing up, or by a step of up to 1.5 m to the side.
    ///
    /// It sets the result's `peek_position` and `is_high_cover`. Sight is that of the querier's vision.
    pub struct APSEqsPeekTest {
        peek: Peek,
    }
    settings {
        /// The querier's height when it crouches, in metres, 0 or more.
        crouched_height: Metres => peek.sight.body_height;
        /// The querier's height when it stands, in metres, 0 or more. A querier that is standing as
        /// it asks looks from its own eyes.
        standing_height: Metres => peek.standing_height;
        /// The height of the context's eyes above its feet, in metres, 0 or more. An actor also looks
        /// from where its eyes really are.
        context_eye_height: Metres => peek.sight.context_eye_height;
        /// The physics layers that block sight if the querier has no vision. The default, layer 1 alone,
        /// stands for the project's wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        occlusion_mask: Layers => peek.sight.occlusion_mask;
    }
}

query_test! {
    /// Scores 1 if the querier could fire at a context from the candidate with no ally in the way, and
    /// would be in no ally's way. Otherwise it scores 0.
    ///
    /// Allies are as for `APS.CONTEXT_ALLIES`. Lines of fire start at peek positions.
    pub struct APSEqsLineOfFireTest {
        #[init(val = TestKind::FIRE_CLEARANCE)]
        metres: f32,
    }
    settings {
        /// Metres that a line of fire must keep from the middle of an ally, 0 or more.
        clearance: Metres => metres;
    }
}

query_test! {
    /// Scores how little of the querier's path to the candidate a context could see, whichever way it faces.
    ///
    /// The measure is the metres in view. Sight is that of the querier's vision, at any range. A
    /// candidate that cannot be reached scores 0.
    pub struct APSEqsPathExposureTest {
        exposure: PathExposure,
    }
    settings {
        /// The metres in view that score 0, 0 or more. A path that is never in view scores 1.
        max_exposure: Metres => exposure.max_exposure;
        /// The querier's height as it walks, in metres, 0 or more.
        body_height: Metres => exposure.sight.body_height;
        /// The height of the context's eyes above its feet, in metres, 0 or more.
        context_eye_height: Metres => exposure.sight.context_eye_height;
        /// The physics layers that block sight if the querier has no vision. The default, layer 1 alone,
        /// stands for the project's wall layers: `aps/3d/wall_layers` or `aps/2d/wall_layers`.
        occlusion_mask: Layers => exposure.sight.occlusion_mask;
    }
}

query_test! {
    /// Scores 1 if the navmesh leads straight from a context to the candidate, and 0.25 if not.
    pub struct APSEqsReachableApproxTest {}
    settings {}
}

query_test! {
    /// Scores the length of the path from a context, as `APSEqsDistanceTest` scores distance.
    ///
    /// Only a candidate that cannot be reached scores 0.
    pub struct APSEqsPathLengthTest {
        #[init(val = Band::PATH)]
        band: Band,
    }
    settings {
        /// The near edge of the band, in metres, 0 or more.
        band_min: Metres => band.band_min;
        /// The far edge of the band, in metres, 0 or more.
        band_max: Metres => band.band_max;
        /// Whether the whole band scores 1, or one end scores 1 and the other end almost 0.
        prefer: Preference => band.prefer;
    }
}

query_test! {
    /// Scores how far the querier's path to the candidate stays from a context, such as the threat.
    ///
    /// The score is 1 for a path that stays `clearance` away, and falls to 0 at half of that
    /// distance. A candidate that cannot be reached scores 0. Distance is measured round walls only where
    /// a straight line would be under `clearance`.
    pub struct APSEqsSafePathTest {
        #[init(val = TestKind::CLEARANCE)]
        metres: f32,
    }
    settings {
        /// Metres that the path should stay from the context, 0 or more. If the querier is already
        /// nearer, the path must only get no nearer.
        clearance: Metres => metres;
    }
}

query_test! {
    /// Scores the darkness, or the light, on someone standing at the candidate.
    ///
    /// Lamps always count. Walls and the sun's shadow count as they do for the querier's vision.
    pub struct APSEqsLightTest {
        #[init(val = true)]
        likes_the_dark: bool,
    }
    settings {
        /// Whether darkness scores 1, instead of light.
        prefer_dark: bool => likes_the_dark;
    }
}

query_test! {
    /// Scores how likely the target is to be at the candidate, by the querier's `APSSearch`.
    ///
    /// The most likely place scores 1. Every candidate scores 0 unless the querier is in a running
    /// search.
    pub struct APSEqsSearchTest {}
    settings {}
}

query_test! {
    /// A test of your own. Extend it, and override `_score`, or `_score_2d` in 2D.
    pub struct APSEqsCustomTest {}
    settings {}

    impl {
        /// Returns a candidate's raw score, from 0 to 1. It is called during the physics tick, only
        /// for candidates that can still win, and must not `await`.
        #[func(virtual, gd_self)]
        fn score(_this: Gd<Self>, position: Vector3, context_positions: PackedVector3Array) -> Variant {
            let _ = (position, context_positions);
            Variant::nil()
        }

        /// Returns a candidate's raw score in a 2D query, from 0 to 1, as `_score` does in 3D. Positions
        /// are in pixels.
        #[func(virtual, gd_self)]
        fn score_2d(_this: Gd<Self>, position: Vector2, context_positions: PackedVector2Array) -> Variant {
            let _ = (position, context_positions);
            Variant::nil()
        }
    }
}

impl APSEqsCustomTest {
    /// Runs the script.
    pub fn ask(
        resource: &mut Gd<Resource>,
        position: Vec3,
        context: &[ContextPoint],
        dimension: Dimension,
    ) -> Checked<f32> {
        let method = dimension.choose("_score_2d", "_score");
        let context = dimension.positions(context.iter().map(|it| it.position));
        let result = resource.try_call(method, &[dimension.position(position), context]);
        let result = result.map_err(|_| {
            format!("the test's script must define {method}(position, context_positions)")
        })?;
        let raw = input::number(&format!("the result of {method}"), &result)?;
        if raw.is_finite() {
            Ok(raw as f32)
        } else {
            Err(format!("the result of {method} must be finite, not {raw}"))
        }
    }
}

macro_rules! kinds {
    ($($class:ident($own:ident) => $kind:expr;)*) => {
        /// The classes that the inspector offers.
        pub(super) const CLASSES: &[&str] = &[$(stringify!($class)),*];

        $(impl $class {
            fn kind(&self) -> TestKind {
                let $own = self;
                $kind
            }
        })*

        /// The test as plain data, or `None` if the resource is not a test.
        pub(super) fn compile(resource: Gd<Resource>) -> Option<Test> {
            $(if let Ok(test) = resource.clone().try_cast::<$class>() {
                let test = test.bind();
                return Some(Test { kind: test.kind(), curve: bake(&test.response), ..test.common.clone() });
            })*
            None
        }
    };
}

kinds! {
    APSEqsDistanceTest(own) => TestKind::Distance(own.band);
    APSEqsDirectionTest(own) => TestKind::Direction { desired_angle_deg: own.degrees };
    APSEqsCoverQualityTest(own) => TestKind::CoverQuality { min_quality: own.least };
    APSEqsCoverFacingTest(_own) => TestKind::CoverFacing;
    APSEqsUnclaimedTest(_own) => TestKind::Unclaimed;
    APSEqsLineOfSightTest(own) => TestKind::LineOfSight(own.sight);
    APSEqsPeekTest(own) => TestKind::Peek(own.peek);
    APSEqsLineOfFireTest(own) => TestKind::LineOfFire { clearance: own.metres };
    APSEqsPathExposureTest(own) => TestKind::PathExposure(own.exposure);
    APSEqsReachableApproxTest(_own) => TestKind::ReachableApprox;
    APSEqsPathLengthTest(own) => TestKind::PathLength(own.band);
    APSEqsSafePathTest(own) => TestKind::SafePath { clearance: own.metres };
    APSEqsLightTest(own) => TestKind::Light { prefer_dark: own.likes_the_dark };
    APSEqsSearchTest(_own) => TestKind::Search;
    APSEqsCustomTest(_own) => TestKind::Custom;
}
