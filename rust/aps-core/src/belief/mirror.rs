//! Beliefs that are copied from an AI on another machine, for a multiplayer client.

use glam::Vec3;

use super::{Attention, Belief, BeliefSettings, Mind};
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
    /// Whether the AI can see the actor.
    pub is_seen: bool,
}

/// What a client is told of one AI. The default is an AI that is out of play.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`Mind` documents each field")]
pub struct Mirror {
    pub beliefs: Vec<MirroredBelief>,
    pub attention: Option<ActorId>,
    pub awareness: Awareness,
    /// Vision's multiplier from weight and pain, or `None` while the AI is out of play.
    pub sight: Option<f32>,
}

/// A client from which some actors are hidden.
#[derive(Default)]
pub struct Audience {
    /// The actors that the client must learn nothing of.
    pub hidden: Vec<ActorId>,
    /// The attention target that the client was last told of.
    pub attention: Option<ActorId>,
    /// Seconds for which that target has had the attention.
    pub held_for: f32,
}

impl Mind {
    /// The beliefs about actors that are known, or that fill a detection meter. Attention and
    /// awareness are what they would be without the hidden actors. `position` is the AI's.
    pub(crate) fn mirror(
        &self,
        audience: &Audience,
        position: Vec3,
        settings: &BeliefSettings,
    ) -> Mirror {
        const FAINTEST: f32 = 0.005;
        let is_shown = |belief: &&Belief| {
            belief.subject.actor().is_some_and(|actor| !audience.hidden.contains(&actor))
                && !belief.is_removed
                && (belief.state.is_known() || belief.confidence() >= FAINTEST)
        };
        let mirrored = |belief: &Belief| {
            let &Belief { state, position, threat, last_sense, .. } = belief;
            let (actor, confidence, is_seen) =
                (belief.subject.actor()?, belief.confidence(), false);
            Some(MirroredBelief { actor, state, confidence, position, threat, last_sense, is_seen })
        };
        let shown = self.beliefs.iter().filter(is_shown);
        let beliefs = shown.clone().filter_map(mirrored).collect();
        let (mut attention, mut awareness) = (self.attention.clone(), self.awareness);
        if !audience.hidden.is_empty() {
            let shown: Vec<_> = shown.cloned().collect();
            attention = Attention { target: audience.attention, held_for: audience.held_for };
            attention.update(&shown, position, 0.0);
            let highest = shown.iter().map(Belief::confidence).fold(0.0, f32::max);
            awareness = Awareness::of(highest, settings);
        }
        Mirror { beliefs, attention: attention.target, awareness, sight: None }
    }
}

impl From<Mirror> for Mind {
    fn from(Mirror { beliefs, attention, awareness, .. }: Mirror) -> Self {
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
