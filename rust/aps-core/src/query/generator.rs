//! The settings that say where a query's candidates come from.

use super::QUERIER;
use crate::base::Name;

/// Each `APSEqs...Generator` documents its own fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub enum GeneratorKind {
    #[default]
    Ring,
    Grid {
        spacing: f32,
    },
    NavmeshRandom,
    CoverPoints {
        use_generated: bool,
        occlusion_mask: u32,
    },
    SmartObjects {
        object_type: Name,
    },
    Group {
        group: Name,
    },
    Custom {
        project_to_navmesh: bool,
    },
}

impl GeneratorKind {
    /// A grid's default spacing, in metres.
    pub const GRID_SPACING: f32 = 1.5;

    /// Whether the candidates are only samples from a continuous area.
    pub(super) fn is_sampled(&self) -> bool {
        matches!(self, Self::Ring | Self::Grid { .. } | Self::NavmeshRandom)
    }

    /// Whether the candidates are points that must be projected onto the navmesh.
    pub(super) fn is_projected(&self) -> bool {
        self.is_sampled() || *self == Self::Custom { project_to_navmesh: true }
    }
}

/// A generator. Its resource documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Generator {
    pub kind: GeneratorKind,
    pub center_context: Name,
    pub radius_min: f32,
    pub radius_max: f32,
    pub vertical_range: f32,
}

impl Default for Generator {
    fn default() -> Self {
        Self::of(GeneratorKind::Ring)
    }
}

impl Generator {
    /// A generator of this kind, with the default ranges.
    pub fn of(kind: GeneratorKind) -> Self {
        Self {
            kind,
            center_context: Name::new_static(QUERIER),
            radius_min: 2.0,
            radius_max: 12.0,
            vertical_range: 3.0,
        }
    }
}
