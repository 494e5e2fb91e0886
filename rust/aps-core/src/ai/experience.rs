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
use crate::senses::vision::Stares;
use crate::shift::shift_fields;
use crate::{ActorId, Check, Mind, Sense, Store};

// Ordered by how often each is read, so that a tick loads only the start of it.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Experience {
    pub checks: SmallVec<[Check; 2]>,
    /// The beat of each sense's last run.
    pub last_runs: SmallVec<[(Sense, Time); 2]>,
    pub ignored: Vec<ActorId>,
    pub wounds: Wounds,
    pub history: History,

    /// The beat of the last belief update.
    pub last_update: Option<Time>,
    /// A blow, a touch or a tip-off has come, so beliefs update without waiting for their beat.
    pub is_startled: bool,
    pub readings: Vec<Reading>,
    pub departed: Vec<ActorId>,
    pub mind: Mind,

    pub stares: Stares,
    pub ailments: Ailments,
    pub ears: Ears,
    pub nose: Nose,
    pub touches: Vec<Touch>,
    pub places_made: u32,
    pub store: Store,
}

shift_fields!(Experience: history.dossiers, readings, mind, ears, nose.scents, touches, store.topics);
