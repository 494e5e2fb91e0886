//! Hard limits, which keep time and memory bounded whatever a game asks for, and the errors for
//! a command that is refused.

/// Beliefs that one AI holds, expired ones included.
pub const BELIEFS: usize = 256;

/// Visibility samples on one target.
pub const SAMPLES: usize = 32;

/// Coordinates beyond this many metres are refused, so that their squares stay finite.
pub const COORDINATE: f32 = 1e9;

/// Live beliefs about places that one AI holds.
pub const PLACES: usize = 32;

/// Custom senses in one profile.
pub const CUSTOM_SENSES: usize = 8;

/// Kinds of pain that one AI can have at once.
pub const PAINS: usize = 32;

/// Hits, contacts and pains that one AI takes in one tick.
pub const EVENTS: usize = 1024;

/// Sounds and tremors that the world carries in one tick. The loudest are kept.
pub const NOISES: usize = 1024;

/// Sounds, and tremors, that one AI takes each time it listens. The loudest are kept.
pub const NOISES_HEARD: usize = 32;

/// Sounds whose ways through rooms are being worked out at once. The quietest go straight.
pub const TRAVELLING_SOUNDS: usize = 64;

/// Pairs of teams that have a relation set.
pub const RELATIONS: usize = 4096;

/// Trail marks of one actor. The oldest are dropped.
pub const MARKS: usize = 1024;

/// Pieces of evidence that one AI remembers finding, or one squad calling in. The oldest are dropped.
pub const EVIDENCE: usize = 1024;

/// Encounters that an AI keeps with each target.
pub const EPISODES: usize = 5;

/// Hiding places that an AI keeps for each target.
pub const HIDING_PLACES: usize = 5;

/// The upper limit on a profile's number of memory subjects, and of tags for each subject.
pub const MEMORIES: usize = 1024;

/// The size of a save.
pub const SAVE_BYTES: usize = 256 << 20;

/// Candidates in one query.
pub const CANDIDATES: usize = 65_536;

/// Tests in one query.
pub const TESTS: usize = 64;

/// Contexts in one query's profile.
pub const CONTEXTS: usize = 64;

/// The most cells in the rectangle of one grid.
pub const GRID_CELLS: i64 = 1 << 20;

/// The furthest that a grid's cell may be from its origin, on either axis.
pub const GRID_COORDINATE: i64 = 1 << 15;

/// The most seconds of game time that one call may advance.
pub const ADVANCE: f64 = 3600.0;

/// The length of one recording of a level's coverage.
pub const RECORDED_SECONDS: f64 = 600.0;

/// The cells of one such recording.
pub const RECORDED_CELLS: u64 = 400_000;

/// The cells of one such recording, times its seconds.
pub const RECORDED_CELL_SECONDS: u64 = 12_000_000;

/// Why a command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("an AI never perceives itself; pass another actor")]
    Myself,
    #[error("an AI takes reports of at most {} subjects in one tick", BELIEFS)]
    TooManyReports,
    #[error("an AI takes at most {} hits, contacts and pains in one tick", EVENTS)]
    TooManyEvents,
    #[error(
        "an AI suffers at most {} kinds of pain at once; reuse one APSPainType for each kind",
        PAINS
    )]
    TooManyPains,
    #[error("a grid covers at most {} cells, within {} of its origin", GRID_CELLS, GRID_COORDINATE)]
    TooManyCells,
    #[error("each custom sense needs a sense_name that no other sense has")]
    SenseNameTaken,
    #[error("a team's name is empty; for an actor with no team, use APSPerception.set_relation_to")]
    NoTeam,
    #[error("at most {} pairs of teams can have a relation", RELATIONS)]
    TooManyRelations,
}
