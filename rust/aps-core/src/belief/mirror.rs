//! Beliefs that are copied from an AI on another machine, for a multiplayer client.

use glam::Vec3;

use super::{Belief, Mind};
use crate::base::ActorId;
use crate::model::{Awareness, Sense, State, Subject, Threat};

/// What a client is told of one belief.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`Belief` documents each field")]
pub struct MirroredBelief {
    pub actor: ActorId,
    pub state: State,
    pub confidence: f32,
    pub position: Vec3,
    pub threat: Threat,
    pub last_sense: Sense,
}

/// What a client is told of one AI.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`Mind` documents each field")]
pub struct Mirror {
    pub beliefs: Vec<MirroredBelief>,
    pub attention: Option<ActorId>,
    pub awareness: Awareness,
}

impl Mind {
    /// The beliefs about actors that are known, or that fill a detection meter.
    pub fn mirror(&self) -> Mirror {
        const FAINTEST: f32 = 0.005;
        let mirrored = |belief: &Belief| {
            let &Belief { state, position, threat, last_sense, .. } = belief;
            let (actor, confidence) = (belief.subject.actor()?, belief.confidence());
            (!belief.is_removed && (state.is_known() || confidence >= FAINTEST)).then_some(
                MirroredBelief { actor, state, confidence, position, threat, last_sense },
            )
        };
        let beliefs = self.beliefs.iter().filter_map(mirrored).collect();
        Mirror { beliefs, attention: self.attention(), awareness: self.awareness }
    }
}

impl From<Mirror> for Mind {
    fn from(Mirror { beliefs, attention, awareness }: Mirror) -> Self {
        let belief = |it: MirroredBelief| {
            let blank = Belief::about(Subject::Actor(it.actor), it.position, it.last_sense);
            let mut belief = Belief { state: it.state, threat: it.threat, ..blank };
            belief.confidence.lift_to(it.confidence);
            belief
        };
        let mut mind = Self {
            beliefs: beliefs.into_iter().map(belief).collect(),
            awareness,
            ..Self::default()
        };
        mind.attention.target = attention;
        mind
    }
}
