//! All of an AI that play has changed, which is what a save holds.

use smallvec::SmallVec;

use super::Ears;
use crate::clock::Time;
use crate::memory::History;
use crate::senses::Reading;
use crate::senses::damage::Wounds;
use crate::senses::pain::Ailments;
use crate::senses::smell::Nose;
use crate::senses::touch::Touch;
use crate::{ActorId, Check, Mind, Sense, Store};

#[derive(Clone, Debug, Default)]
pub(crate) struct Experience {
    /// The beats of the last belief update, and of each sense's last run.
    pub last_update: Option<Time>,
    pub last_runs: SmallVec<[(Sense, Time); 4]>,
    /// A blow, a touch or a tip-off has come, so beliefs update without waiting for their beat.
    pub is_startled: bool,
    pub ailments: Ailments,

    pub ears: Ears,
    pub nose: Nose,
    pub touches: Vec<Touch>,
    pub wounds: Wounds,

    pub readings: Vec<Reading>,
    pub checks: Vec<Check>,
    pub places_made: u32,
    pub ignored: Vec<ActorId>,
    pub departed: Vec<ActorId>,

    pub mind: Mind,
    pub history: History,
    pub store: Store,
}
