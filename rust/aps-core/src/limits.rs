//! Hard limits, which keep time and memory bounded whatever a game asks for.

/// Beliefs that one AI holds, expired ones included.
pub const BELIEFS: usize = 256;

/// Visibility samples on one target.
pub const SAMPLES: usize = 32;

/// Coordinates beyond this many metres are refused, so that their squares stay finite.
pub const COORDINATE: f32 = 1e9;
