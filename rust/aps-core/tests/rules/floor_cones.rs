//! The part of the floor where a guard would notice someone.

use std::sync::Arc;

use proptest::prelude::*;

use crate::sim::*;

fn on_a_floor(profile: Profile) -> Sim {
    let mut sim = Sim::new(profile);
    sim.add_wall(Vec3::NEG_Y, vec3(200.0, 1.0, 200.0));
    sim.tick();
    sim
}

fn eyes_turned(yaw: f32) -> Pose {
    Pose { position: Vec3::Y * EYE_HEIGHT, rotation: Quat::from_rotation_y(yaw) }
}

fn view(sim: &Sim, yaw: f32) -> ConeView {
    let place = (eyes_turned(yaw), 0.0);
    sim.world.cone_view(sim.guard, place, ConeSettings::default(), &sim.level).unwrap()
}

fn obstacle(form: Form, at: Vec3) -> Obstacle {
    let part =
        Part { index: 0, transform: Affine3A::IDENTITY, shape: Arc::new(Shape::new(|| form)) };
    let parts = Arc::new(Parts::new(vec![part]));
    Obstacle { parts, transform: Affine3A::from_translation(at), role: Role::default() }
}

fn obstacles(sim: &Sim) -> Vec<Obstacle> {
    let bounds = sim.level.solids.iter().map(|solid| solid.bounds);
    bounds.map(|it| obstacle(Form::cuboid(it.size() / 2.0), it.center())).collect()
}

fn cone_among(view: ConeView, obstacles: Vec<Obstacle>, workers: &mut Workers) -> FloorCone {
    let mut cone = FloorCone::default();
    let mut queue = ConeQueue::default();
    queue.begin(0, 0, workers);
    cone.start(view, obstacles.into(), &mut queue, workers);
    assert!(!cone.collect(0, &mut queue) && cone.collect(1, &mut queue));
    cone
}

fn cone_of(sim: &mut Sim) -> FloorCone {
    cone_among(view(sim, 0.0), obstacles(sim), &mut sim.world.workers)
}

fn covers(cone: &FloorCone, at: Vec3, stance: Stance) -> bool {
    cone.contains(at, stance, Glide::default())
}

fn visibility(sim: &mut Sim, at: Vec3, stance: Stance) -> f32 {
    sim.world.visibility_at(sim.guard, eyes_turned(0.0), at, stance, &mut sim.level).unwrap()
}

#[track_caller]
fn assert_edge(cone: &FloorCone, stance: Stance, inside: Vec3, outside: Vec3) {
    assert_eq!([inside, outside].map(|it| covers(cone, it, stance)), [true, false]);
}

#[test]
fn the_cone_ends_where_the_reading_falls_to_the_suspect_threshold() {
    let mut sim = on_a_floor(sighted(|_, _| {}));
    // 1 - (d / 20)^2 = 0.15 at 18.44 m. At 10 m, 0.75 cos(90 a / 60) = 0.15 at 52.3 degrees.
    let cone = cone_of(&mut sim);
    assert_edge(&cone, Stance::Standing, bearing(18.38, 0.0), bearing(18.5, 0.0));
    assert_edge(&cone, Stance::Standing, bearing(10.0, 52.0), bearing(10.0, 52.6));
    // In weather of 0.2, the rest of the reading must be 0.75.
    sim.world.atmosphere.conditions.weather_modifier = 0.2;
    assert_edge(&cone_of(&mut sim), Stance::Standing, bearing(9.94, 0.0), bearing(10.06, 0.0));
}

#[test]
fn low_cover_hides_a_crouched_head_until_the_line_over_it_comes_down() {
    let mut sim = on_a_floor(sighted(|_, _| {}));
    sim.add_wall(bearing(3.8, 0.0), vec3(4.0, 1.2, 0.4));
    // The line over the far edge falls 0.42 m in 4 m, and reaches the head's 0.99 m at 6 m.
    let cone = cone_of(&mut sim);
    assert_edge(&cone, Stance::Crouched, bearing(6.06, 0.0), bearing(5.94, 0.0));
    assert!(covers(&cone, bearing(4.5, 0.0), Stance::Standing));
}

#[test]
fn the_cone_does_not_reach_past_the_edge_of_the_floor() {
    for step in 0..12 {
        let mut sim = Sim::new(Profile::stealth_guard());
        sim.add_wall(Vec3::NEG_Y, vec3(20.0, 1.0, 30.0));
        sim.add_wall(vec3(3.0, 0.0, -4.0), vec3(1.5, 2.0, 1.5));
        sim.tick();
        let view = view(&sim, 0.13 * step as f32 - 0.8);
        let cone = cone_among(view, obstacles(&sim), &mut sim.world.workers);
        let corners = cone.shape().unwrap().0.corners.iter().map(|corner| corner.offset);
        let overhang = corners.map(|at| (at.x.abs() - 10.0).max(-at.z - 15.0)).fold(-1.0, f32::max);
        assert!(overhang.abs() < 0.15, "{overhang} m at step {step}");
    }
}

#[test]
fn a_shape_holds_until_the_eyes_or_a_collider_in_view_move() {
    let mut sim = on_a_floor(Profile::stealth_guard());
    sim.add_wall(bearing(5.0, 0.0), Vec3::ONE);
    sim.add_wall(bearing(9.0, 180.0), Vec3::ONE);
    let level = obstacles(&sim);
    let cone = cone_among(view(&sim, 0.0), level.clone(), &mut sim.world.workers);
    assert!(cone.error(&view(&sim, 0.0)).is_none() && cone.error(&view(&sim, 0.01)).is_some());
    let holds_after_moving = |index: usize| {
        let mut level = level.clone();
        level[index].transform.translation.x += 1.0;
        cone.shows(&level)
    };
    assert_eq!([1, 2].map(holds_after_moving), [false, true]);
    assert!(!cone.shows(&level[..2]));
}

#[test]
fn the_sides_glide_with_the_eyes_and_a_shadow_stays_on_the_floor() {
    let mut sim = on_a_floor(Profile::stealth_guard());
    sim.add_wall(bearing(5.0, 0.0), vec3(1.0, 3.0, 0.2));
    let cone = cone_of(&mut sim);
    let drawn = |yaw: f32| {
        let glide = cone.glide(eyes_turned(yaw.to_radians()));
        let is_in = |it: &i32| cone.contains(bearing(10.0, *it as f32), Stance::Standing, glide);
        (-90..90).filter(is_in).collect::<Vec<_>>()
    };
    let (before, after) = (drawn(0.0), drawn(5.0));
    assert_eq!([(after[0] - before[0]).abs(), after.len() as i32], [5, before.len() as i32]);
    let middle = |all: &[i32]| all.iter().copied().filter(|it| it.abs() < 20).collect::<Vec<_>>();
    assert!(middle(&before) == middle(&after) && !before.contains(&0));
}

#[test]
fn broken_shapes_hide_nothing() {
    let mut sim = on_a_floor(Profile::stealth_guard());
    let forms = [
        Form::Hull(Vec::new()),
        Form::Hull(vec![Vec3::ZERO, Vec3::Y, Vec3::Y * 2.0, Vec3::NAN]),
        Form::capsule(f32::NAN, 1.0),
        Form::cuboid(Vec3::ZERO),
        Form::Mesh { faces: vec![[Vec3::NAN; 3], [Vec3::ZERO; 3]], is_two_sided: true },
        Form::Heights { width: 0, heights: vec![1.0; 4] },
        Form::Heights { width: 3, heights: vec![f32::NAN; 10] },
    ];
    let mut level = obstacles(&sim);
    level.extend(forms.map(|form| obstacle(form, bearing(4.0, 0.0))));
    level.push(Obstacle { transform: Affine3A::ZERO, ..level[0].clone() });
    let cone = cone_among(view(&sim, 0.0), level, &mut sim.world.workers);
    assert_eq!(cone.shape(), cone_of(&mut sim).shape());
}

fn among(boxes: &[(f32, f32, f32, f32)]) -> Sim {
    let mut profile = Profile::stealth_guard();
    profile.senses.vision.as_mut().unwrap().stare_time = 0.0;
    let mut sim = on_a_floor(profile);
    for &(distance, degrees, width, height) in boxes {
        sim.add_wall(bearing(distance, degrees), vec3(width, height, 1.0));
    }
    sim
}

fn boxes() -> impl Strategy<Value = Vec<(f32, f32, f32, f32)>> {
    prop::collection::vec((3f32..17.0, -60f32..60.0, 0.5f32..3.0, 0.5f32..3.0), 0..10)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn visibility_at_a_place_is_what_vision_reads_of_a_target_there(
        boxes in boxes(),
        places in prop::collection::vec((0.5f32..21.0, -110f32..110.0), 40),
        light in 0f32..1.0,
    ) {
        let mut sim = among(&boxes);
        sim.world.atmosphere.conditions.ambient_light = light;
        let places: Vec<_> = places.iter().map(|it| bearing(it.0, it.1)).collect();
        for stance in [Stance::Standing, Stance::Crouched, Stance::Prone] {
            let targets: Vec<_> = places.iter().map(|&at| sim.add_target(at)).collect();
            targets.iter().for_each(|&it| sim.target(it).stance = Some(stance));
            sim.run(2.0);
            for (&at, target) in places.iter().zip(targets) {
                let read = sim.check(target, "vision").reading;
                prop_assert!((visibility(&mut sim, at, stance) - read).abs() < 0.002, "{at} {read}");
                sim.remove(target);
            }
        }
    }

    #[test]
    fn the_cone_agrees_with_vision_among_boxes_and_repeats(
        boxes in boxes(),
        places in prop::collection::vec((1f32..20.0, -80f32..80.0), 300),
    ) {
        let mut sim = among(&boxes);
        let cone = cone_among(view(&sim, 0.0), obstacles(&sim), &mut Workers::default());
        prop_assert!(cone.shape() == cone_of(&mut sim).shape());

        let is_free = |at: &Vec3| !sim.level.solids.iter().any(|it| it.bounds.holds(at + Vec3::Y * 0.4, 0.3));
        let places: Vec<_> = places.iter().map(|it| bearing(it.0, it.1)).filter(is_free).collect();
        for stance in [Stance::Standing, Stance::Crouched] {
            let differs = |&&at: &&Vec3| covers(&cone, at, stance) != (visibility(&mut sim, at, stance) >= 0.15);
            let wrong: Vec<_> = places.iter().filter(differs).collect();
            prop_assert!(wrong.len() <= places.len() / 50, "{stance:?} at {wrong:?} among {boxes:?}");
        }
    }
}

#[test]
fn with_no_threads_a_cone_on_a_large_mesh_takes_many_ticks_and_comes_out_the_same() {
    let sim = on_a_floor(Profile::stealth_guard());
    let level = || {
        let squares =
            (0..200 * 200).map(|it| vec3((it % 200 - 100) as f32, 0.0, (it / 200 - 100) as f32));
        let faces = squares.flat_map(|it| {
            [
                [it, it + Vec3::Z, it + Vec3::X],
                [it + Vec3::X, it + Vec3::Z, it + vec3(1.0, 0.0, 1.0)],
            ]
        });
        let floor = Form::Mesh { faces: faces.collect(), is_two_sided: false };
        vec![
            obstacle(floor, Vec3::ZERO),
            obstacle(Form::cuboid(vec3(1.0, 3.0, 0.2)), Vec3::NEG_Z * 4.0),
        ]
    };
    let (mut cone, mut queue, workers) =
        (FloorCone::default(), ConeQueue::default(), &mut Workers::new(0));
    cone.start(view(&sim, 0.0), level().into(), &mut queue, workers);
    let ticks = (1..100).find(|&tick| {
        queue.begin(tick, DEFAULT_CONE_BUDGET, workers);
        cone.collect(tick, &mut queue)
    });
    assert!((30..80).contains(&ticks.unwrap()), "{ticks:?}");
    let at_once = cone_among(view(&sim, 0.0), level(), &mut Workers::new(1));
    assert_eq!(cone.shape().unwrap().0.triangles, at_once.shape().unwrap().0.triangles);
    for side in [-1.0, 1.0] {
        assert_edge(&cone, Stance::Standing, vec3(3.0 * side, 0.0, -8.0), vec3(side, 0.0, -8.0));
    }
}
