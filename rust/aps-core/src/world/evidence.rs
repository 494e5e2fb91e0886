//! Targets that become evidence, as an enemy does by dying, and evidence that comes back to life.

use super::World;
use crate::ai::Ai;
use crate::base::ActorId;

impl World {
    /// Acts on each target that has gained or lost its `place_tag` since the last tick.
    pub(crate) fn follow_place_tags(&mut self) {
        let changed = self.registry.targets_mut().filter_map(|target| {
            target.has_lived |= !target.settings.is_place();
            let was_place = target.was_place.replace(target.settings.is_place())?;
            let tag = || target.settings.place_tag.clone();
            (was_place != target.settings.is_place())
                .then(|| (target.actor, tag(), target.position))
        });
        for (actor, tag, position) in changed.collect::<Vec<_>>() {
            if tag.is_empty() {
                self.renew_evidence(&|it| it == actor);
                continue;
            }
            for key in self.ais.keys() {
                let is_witness = |ai: &Ai| ai.is_awake() && ai.recognises(actor);
                if let Some(ai) = self.ais.get_mut_if(key, is_witness) {
                    ai.watch_fall(actor, &tag, position);
                }
            }
        }
    }

    /// Lets the chosen actors be found and called in again.
    pub(super) fn renew_evidence(&mut self, is_chosen: &dyn Fn(ActorId) -> bool) {
        for squad in self.squads.values_mut() {
            squad.calls.evidence.retain(|it| !is_chosen(it));
        }
        for key in self.ais.keys() {
            let knows_one = |ai: &Ai| ai.findings().evidence.iter().any(is_chosen);
            if let Some(ai) = self.ais.get_mut_if(key, knows_one) {
                ai.forget_evidence(is_chosen);
            }
        }
    }
}
