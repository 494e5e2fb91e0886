//! The words that query tests are written in, on ground simple enough to work out by hand.

use std::rc::Rc;
use std::task::Poll;

use aps_core::nav::{Border, Ground, Paths, Reach};
pub use aps_core::query::*;

use crate::sim::*;

/// A floor from -20 to 20 m. Its east edge is its only border. Past z = 10 lies an island, and to
/// the west of x = -10 every walk is twice as long as the straight line.
struct Floor;

struct Walks(Vec3, f32);

impl Ground for Floor {
    fn revision(&self) -> u64 {
        1
    }

    fn project(&self, point: Vec3, reach: Reach, _: u32, budget: &mut Budget) -> Option<Vec3> {
        budget.spend(1);
        let on_floor = point.clamp(vec3(-20.0, 0.0, -20.0), vec3(20.0, 0.0, 20.0));
        (point.y.abs() <= reach.vertical && on_floor.distance(point.with_y(0.0)) <= reach.across)
            .then_some(on_floor)
    }

    fn is_straight_walk(&self, _: Vec3, to: Vec3, _: u32, _: &mut Budget) -> bool {
        to.x >= -10.0 && to.z <= 10.0
    }

    fn paths_from(&self, from: Vec3, _: u32, max_length: f32) -> Box<dyn Paths> {
        Box::new(Walks(from, max_length))
    }

    fn borders_near(&self, _: Vec3, _: f32, _: &mut Budget) -> Vec<Border> {
        vec![Border { ends: [vec3(20.0, 0.0, -20.0), vec3(20.0, 0.0, 20.0)], outward: Vec3::X }]
    }
}

impl Paths for Walks {
    fn route_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<Vec<Vec3>>> {
        self.length_to(to, budget).map(|length| length.map(|_| vec![self.0, to]))
    }

    fn length_to(&mut self, to: Vec3, budget: &mut Budget) -> Poll<Option<f32>> {
        budget.spend(3);
        let length = self.0.distance(to) * if to.x < -10.0 { 2.0 } else { 1.0 };
        Poll::Ready((to.z <= 10.0 && length <= self.1).then_some(length))
    }
}

/// The querier stands at the origin, and the threat 10 m ahead. `Both` is those two positions.
pub fn inputs() -> Inputs {
    let [querier, threat] = [Vec3::ZERO, bearing(10.0, 0.0)].map(ContextPoint::at);
    Inputs {
        body: Bounds::centered(Vec3::ZERO),
        querier: ObjectId(1000),
        space: SpaceId(0),
        origin: Vec3::ZERO,
        eye_height: None,
        contexts: vec![
            (QUERIER.into(), vec![querier]),
            ("Threat".into(), vec![threat]),
            ("Both".into(), vec![querier, threat]),
        ],
        ground: Some(Rc::new(Floor)),
        allies: Allies::default(),
        previous: None,
        claim: ClaimRequest::default(),
        seed: 1,
        is_thorough: false,
    }
}

pub fn against(context: &str, kind: TestKind) -> Test {
    Test { context: context.into(), ..Test::of(kind) }
}

/// A profile that returns everything that survives, of the candidates that it is given.
pub fn of_given(tests: Vec<Test>) -> QueryProfile {
    let generator = Generator {
        radius_min: 0.0,
        radius_max: 100.0,
        ..Generator::of(GeneratorKind::Group { group: "".into() })
    };
    QueryProfile {
        generator,
        tests,
        run_mode: RunMode::AllMatching,
        max_results: 10_000,
        ..Default::default()
    }
}

impl Sim {
    /// Runs a query to its end, a budget at a time. A script scores a point by its x.
    pub fn query_with(
        &mut self,
        profile: &QueryProfile,
        inputs: Inputs,
        given: &[Candidate],
        budget: Budget,
    ) -> Outcome {
        let mut run = Run::new(profile.clone(), inputs, given.into());
        loop {
            match self.world.advance_query(&mut run, &mut self.level, &mut budget.clone()) {
                Progress::Done(outcome) => return outcome,
                Progress::NeedsScore(_, position) => run.supply(position.x / 10.0),
                Progress::Unfinished => {}
            }
        }
    }

    pub fn query(&mut self, profile: &QueryProfile, given: &[Candidate]) -> Outcome {
        self.query_with(profile, inputs(), given, Budget::UNLIMITED)
    }

    /// What one test makes of one candidate.
    pub fn raw(&mut self, test: Test, candidate: Candidate) -> f32 {
        self.query(&of_given(vec![Test { purpose: Purpose::ScoreOnly, ..test }]), &[candidate])
            .results[0]
            .marks[0]
            .raw
    }
}

pub fn positions(outcome: &Outcome) -> Vec<Vec3> {
    outcome.results.iter().map(|result| result.candidate.position).collect()
}
