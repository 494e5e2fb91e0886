//! What a query asks of each candidate.

use super::{CoverQuality, PathExposure, Peek, QUERIER, RawScore, Sight};
use crate::base::{Curve, Name};

/// Whether a test discards, scores, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Purpose {
    FilterOnly,
    ScoreOnly,
    #[default]
    FilterAndScore,
}

/// How a test's scores against several positions are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Combine {
    #[default]
    Min,
    Max,
    Average,
}

/// Which part of a band scores best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Preference {
    #[default]
    Anywhere,
    Nearer,
    Farther,
}

/// The range of distances that a test prefers. `APSEqsDistanceTest` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Band {
    pub band_min: f32,
    pub band_max: f32,
    pub prefer: Preference,
}

impl Band {
    /// The default for straight distances.
    pub const DISTANCE: Self = Self { band_min: 0.0, band_max: 10.0, prefer: Preference::Anywhere };
    /// The default for paths.
    pub const PATH: Self = Self { band_max: 20.0, ..Self::DISTANCE };

    /// Only a candidate that cannot be reached scores 0.
    pub(super) fn score_of_path(&self, metres: f32) -> RawScore {
        const REACHABLE: f32 = 0.001;
        let score = self.score(metres, false);
        RawScore { raw: score.raw.max(REACHABLE), ..score }
    }

    /// A filter lets no candidate through that is more than half a metre outside the band.
    pub(super) fn score(&self, metres: f32, is_filter: bool) -> RawScore {
        const EDGE: f32 = 0.5;
        let width = (self.band_max - self.band_min).max(0.0);
        let outside = (self.band_min - metres).max(metres - self.band_max).max(0.0);
        let along =
            if width > 0.0 { ((metres - self.band_min) / width).clamp(0.0, 1.0) } else { 0.5 };
        let liking = match self.prefer {
            Preference::Anywhere => 1.0,
            Preference::Nearer => 1.0 - along,
            Preference::Farther => along,
        };
        let falloff = if is_filter { EDGE } else { (width / 4.0).max(EDGE) };
        RawScore { raw: liking * (1.0 - outside / falloff).max(0.0), measure: Some(metres) }
    }
}

/// Each `APSEqs...Test` documents its own fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum TestKind {
    Distance(Band),
    Direction { desired_angle_deg: f32 },
    CoverQuality { min_quality: CoverQuality },
    CoverFacing,
    Unclaimed,
    LineOfSight(Sight),
    Peek(Peek),
    LineOfFire { clearance: f32 },
    ReachableApprox,
    PathLength(Band),
    PathExposure(PathExposure),
    SafePath { clearance: f32 },
    Light { prefer_dark: bool },
    Search,
    Custom,
}

impl TestKind {
    /// A direction test's default angle, in degrees.
    pub const FLANK_DEG: f32 = 100.0;

    /// A safe path's default clearance, in metres.
    pub const CLEARANCE: f32 = 4.0;

    /// The default metres between a line of fire and an ally.
    pub const FIRE_CLEARANCE: f32 = 1.0;

    /// The name that breakdowns and messages use.
    pub fn name(&self) -> &'static str {
        self.describe().0
    }

    /// Cheap tests run first.
    pub(super) fn rank(&self) -> u8 {
        self.describe().1
    }

    fn describe(&self) -> (&'static str, u8) {
        match self {
            Self::Distance(_) => ("Distance", 0),
            Self::Direction { .. } => ("Direction", 0),
            Self::CoverQuality { .. } => ("CoverQuality", 0),
            Self::CoverFacing => ("CoverFacing", 0),
            Self::Unclaimed => ("Unclaimed", 1),
            Self::Search => ("Search", 1),
            Self::ReachableApprox => ("ReachableApprox", 2),
            Self::LineOfSight(_) => ("LineOfSight", 3),
            Self::Light { .. } => ("Light", 4),
            Self::Peek(_) => ("Peek", 5),
            Self::LineOfFire { .. } => ("LineOfFire", 6),
            Self::PathLength(_) => ("PathLength", 6),
            Self::SafePath { .. } => ("SafePath", 7),
            Self::PathExposure(_) => ("PathExposure", 8),
            Self::Custom => ("Custom", 9),
        }
    }

    /// Whether the test measures against a context.
    pub fn has_context(&self) -> bool {
        !matches!(
            self,
            Self::CoverQuality { .. } | Self::Unclaimed | Self::Light { .. } | Self::Search
        )
    }

    pub(super) fn needs_ground(&self) -> bool {
        matches!(
            self,
            Self::ReachableApprox
                | Self::PathLength(_)
                | Self::SafePath { .. }
                | Self::PathExposure(_)
        )
    }
}

/// A test. Its resource documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Test {
    pub kind: TestKind,
    pub context: Name,
    pub purpose: Purpose,
    pub weight: f32,
    pub curve: Option<Curve>,
    pub combine: Combine,
}

impl Test {
    /// A test of this kind, with the default settings.
    pub fn of(kind: TestKind) -> Self {
        Self {
            kind,
            context: Name::new_static(QUERIER),
            purpose: Purpose::default(),
            weight: 1.0,
            curve: None,
            combine: Combine::default(),
        }
    }

    /// A raw score after the curve.
    pub fn curved(&self, raw: f32) -> f32 {
        self.curve.as_ref().map_or(raw, |curve| curve.along(raw)).clamp(0.0, 1.0)
    }

    /// The test's weight in the total score.
    pub fn scoring_weight(&self) -> f32 {
        if self.purpose == Purpose::FilterOnly { 0.0 } else { self.weight }
    }

    pub(super) fn discards(&self, raw: f32) -> bool {
        self.is_filter() && raw <= 0.0
    }

    pub(super) fn is_filter(&self) -> bool {
        self.purpose != Purpose::ScoreOnly
    }
}
