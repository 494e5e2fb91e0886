//! What a query's drawing shows of each candidate.

use crate::sim::*;
use crate::yard::*;

/// Candidates 4, 8, 11 and 7 m away, scored by nearness within 10 m. A wall hides the second.
fn preview(selected: Option<usize>) -> aps_core::base::sketch::Sketch {
    let mut sim = Sim::seeing(|_| {});
    sim.add_wall(vec3(0.0, 0.0, 6.0), vec3(2.0, 3.0, 0.2));
    let nearer = Band { prefer: Preference::Nearer, ..Band::DISTANCE };
    let sight =
        Test { purpose: Purpose::FilterOnly, ..Test::of(TestKind::LineOfSight(Sight::default())) };
    let profile = of_given(vec![sight, Test::of(TestKind::Distance(nearer))]);
    let given = [Vec3::X * 4.0, Vec3::Z * 8.0, Vec3::X * 11.0, Vec3::X * 7.0].map(Candidate::at);
    let outcome = sim.query_with(
        &profile,
        Inputs { is_thorough: true, ..inputs() },
        &given,
        Budget::UNLIMITED,
    );
    outcome.sketch(&profile.tests, Captions { has_breakdown: true, selected, ..Default::default() })
}

#[test]
fn a_breakdown_says_what_each_test_made_of_the_selected_candidate() {
    let text = |selected| preview(selected).labels.remove(0).text;
    assert_eq!(text(None), "Winner: score 0.60\nLineOfSight passed\nDistance 0.60 × 1 (4.0 m)");
    assert_eq!(
        text(Some(1)),
        "Candidate 1: discarded by LineOfSight\nLineOfSight FAILED\nDistance 0.20 × 1 (8.0 m)"
    );
    assert_eq!(
        text(Some(2)),
        "Candidate 2: discarded by Distance\nLineOfSight not run\nDistance FAILED (11.0 m)"
    );
    assert_eq!(text(Some(99)), text(None));
}

#[test]
fn only_survivors_are_filled_and_a_poor_one_is_reddish() {
    let sketch = preview(None);
    let fill = |at: Vec3| {
        sketch.faces.iter().find(|face| face.0[0].distance(at) < 0.2).map(|face| face.1.0)
    };
    assert_eq!(fill(Vec3::X * 4.0), Some([1.0; 4]));
    assert!(fill(Vec3::X * 7.0).is_some_and(|[red, green, ..]| red > green));
    for discarded in [Vec3::Z * 8.0, Vec3::X * 11.0] {
        assert_eq!(fill(discarded), None);
        assert!(
            sketch.lines.iter().any(|([from, to], _)| from.midpoint(*to).distance(discarded) < 0.1)
        );
    }
}
