//! What the Debugger tab shows, as plain values that can be sent to the editor.

use aps_core::ai::{Ai, TimelineEvent};
use aps_core::base::{AiKey, ObjectId};
use aps_core::belief::Belief;
use aps_core::debug::{MemoryLine, memory_lines};
use aps_core::glam::Vec3;
use aps_core::guard::Task;
use aps_core::model::{Check, Explanation, Factor, State, Subject};
use godot::prelude::*;

use crate::glue::convert::{ToEngine, exists, name_of};
use crate::glue::pixels;
use crate::level::nodes::SceneNode;
use crate::runtime::Runtime;

/// The most targets that are explained, including targets that the AI has no belief about.
const MOST_TARGETS: usize = 16;

macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set(stringify!($key), &$value.to_variant());)*
        record
    }};
}

fn list(records: impl IntoIterator<Item = VarDictionary>) -> Array<VarDictionary> {
    records.into_iter().collect()
}

/// A summary of every AI, and the details of the AI whose node is `selected`.
pub(super) fn report(runtime: &mut Runtime, selected: ObjectId) -> VarDictionary {
    let mut present: Vec<_> = runtime
        .perceivers
        .iter()
        .filter(|(_, perceiver)| perceiver.node().is_present())
        .filter_map(|(key, perceiver)| Some((key, perceiver.node(), runtime.world.ai(key)?)))
        .collect();
    present.sort_by_key(|(.., ai)| ai.serial());
    let ais = list(
        present
            .iter()
            .map(|&(key, node, ai)| summary(node, ai, runtime.world.guard_line(key, &name_of))),
    );
    let key = present.iter().find(|(_, node, _)| node.id() == selected).map(|ai| ai.0);
    record! { ais: ais, selected: key.and_then(|key| details(runtime, key)).unwrap_or_default() }
}

fn details(runtime: &mut Runtime, key: AiKey) -> Option<VarDictionary> {
    let id = runtime.perceivers.get(key)?.node().id().0.cast_signed();
    let spot = place_of(runtime.world.ai(key)?);
    let memories = memory_lines(runtime.world.ai_mut(key)?, exists, &name_of, &spot);
    let ai = runtime.world.ai(key)?;
    let explained = runtime.world.explain_all(key, MOST_TARGETS);
    let targets = explained.iter().map(|explanation| target(ai, explanation));
    let places = ai.mind().places().map(|belief| place(ai, belief));
    let marks = ai.timeline().into_iter().flat_map(|timeline| timeline.marks());
    let settings = &ai.profile().belief;
    let threshold = |name: &str, level: f32, state: State| {
        record! { name: name, level: level, color: state.tint().to_engine() }
    };
    Some(record! {
        id: id,
        span: aps_core::ai::SPAN,
        subjects: list(targets.chain(places)),
        marks: list(marks.map(|entry| mark(ai, entry))),
        memories: list((0..).zip(&memories).map(memory)),
        squads: list((0..).zip(&runtime.world.squad_lines(key, &name_of)).map(memory)),
        thresholds: list([
            threshold("suspect", settings.suspect_threshold, State::Suspected),
            threshold("detect", settings.detect_threshold, State::Detected),
            threshold("track", settings.track_threshold, State::Tracked),
        ]),
    })
}

/// Writes a position as the inspector shows it: in metres, or in pixels for a 2D AI.
fn place_of(ai: &Ai) -> impl Fn(Vec3) -> String + use<> {
    let is_flat = ai.space().is_flat();
    move |at| match is_flat {
        true => pixels::from_metres(at).round().to_string(),
        false => format!("({:.1}, {:.1}, {:.1})", at.x, at.y, at.z),
    }
}

fn summary(node: &SceneNode, ai: &Ai, guard: Option<(Task, String)>) -> VarDictionary {
    let (task, why) = guard.map(|(task, why)| (format!("{task:?}"), why)).unwrap_or_default();
    let state = ai.leading_belief().map(|belief| belief.state).unwrap_or_default();
    record! {
        id: node.id().0.cast_signed(),
        name: name_of(ai.actor()),
        path: node.get_path().to_string(),
        task: task,
        why: why,
        state: if ai.is_enabled { format!("{state:?}") } else { "Disabled".into() },
        color: state.tint().to_engine(),
    }
}

fn target(ai: &Ai, explanation: &Explanation) -> VarDictionary {
    let mut record = subject(ai, Subject::Actor(explanation.target), name_of(explanation.target));
    record.set("verdict", explanation.verdict(&name_of));
    record.set("senses", &list(explanation.checks().map(sense)));
    record
}

fn place(ai: &Ai, belief: &Belief) -> VarDictionary {
    let mut record = subject(ai, belief.subject, belief.title(&name_of));
    record.set("verdict", belief.last_sense.name());
    record.set("senses", &list([]));
    record
}

fn subject(ai: &Ai, subject: Subject, name: String) -> VarDictionary {
    let belief = ai.mind().beliefs().iter().find(|belief| belief.subject == subject);
    let state = belief.map(|belief| belief.state).unwrap_or_default();
    let series = ai.timeline().into_iter().flat_map(|timeline| timeline.series(subject));
    let by_age = |(time, level)| Vector2::new((ai.time() - time) as f32, level);
    let facts = belief.map(|belief| belief.account(&ai.profile().belief, &name_of, &place_of(ai)));
    record! {
        id: format!("{subject:?}"),
        name: name,
        state: format!("{state:?}"),
        color: state.tint().to_engine(),
        confidence: belief.map_or(0.0, Belief::confidence),
        facts: facts.unwrap_or_default(),
        series: series.map(by_age).collect::<PackedVector2Array>(),
    }
}

fn sense(check: &Check) -> VarDictionary {
    let factor = |(factor, value): &(Factor, f32)| record! { name: factor.name(), value: *value };
    record! {
        name: check.sense.name(),
        reading: check.reading,
        factors: list(check.factors.iter().map(factor)),
        blocker: check.hindrance(&name_of).unwrap_or_default(),
        occluder: check.partial_occluder().map(name_of).unwrap_or_default(),
    }
}

fn mark(ai: &Ai, mark: &TimelineEvent) -> VarDictionary {
    record! {
        id: mark.serial as i64,
        age: ai.time() - mark.time,
        name: mark.event.name(),
        color: mark.tint().to_engine(),
        subject: mark.event.actor().map(|actor| format!("{:?}", Subject::Actor(actor))).unwrap_or_default(),
        confidence: mark.confidence(),
        summary: mark.summary(&name_of, &place_of(ai)),
        why: mark.why.as_ref().map(|why| why.describe(name_of)).unwrap_or_default(),
    }
}

fn memory((id, line): (i64, &MemoryLine)) -> VarDictionary {
    let MemoryLine { subject, heading, text } = line;
    record! { id: id, subject: subject.as_str(), heading: heading.as_str(), text: text.as_str() }
}
