//! Where the beams of a target's torches land.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::Lamp;
use crate::base::ActorId;
use crate::physics::{LineEnd, Occlusion, WALLS, side_of};
use crate::scene::{Scene, Surroundings};

/// A lit patch is looked for this many metres off its surface.
const CLEARANCE: f32 = 0.1;

/// A patch of wall or floor that a torch lights.
#[derive(Clone, Copy)]
pub(crate) struct LitPatch {
    pub position: Vec3,
    /// The torch's light there, and the torch's position.
    pub light: f32,
    pub torch: Vec3,
}

/// The beams of one target, which all observers share.
#[derive(Default)]
pub(crate) struct Beams {
    /// The range of the target's longest torch, lit or not, as it was a few ticks ago. 0 if it has none.
    pub range: f32,
    patches: Option<(u64, SmallVec<[LitPatch; 2]>)>,
}

impl Beams {
    /// The patches that are lit on this tick.
    pub fn patches(&mut self, carrier: ActorId, around: &mut Surroundings) -> &[LitPatch] {
        self.patches.take_if(|known| known.0 != around.tick);
        let find = || {
            let mut patches = SmallVec::new();
            for torch in around.lamps.torches_of(around.scene, carrier) {
                let ends = beam_ends(&torch).into_iter();
                patches.extend(ends.filter_map(|end| land(&torch, carrier, end, around.scene)));
            }
            (around.tick, patches)
        };
        &self.patches.get_or_insert_with(find).1
    }
}

/// The far ends of a few lines within a torch's beam.
fn beam_ends(torch: &Lamp) -> SmallVec<[Vec3; 2]> {
    /// The lower line is this share of the way to the beam's edge. It finds the floor under a level beam.
    const LOWER: f32 = 0.6;
    /// A 2D light is a beam if the middle of its light is this share of its range away from it.
    const LOPSIDED: f32 = 0.12;
    if let Some(beam) = torch.beam {
        let (sin, cos) = (LOWER * beam.half_angle_deg).to_radians().sin_cos();
        let lower = beam.direction * cos + beam.direction.cross(side_of(beam.direction)) * sin;
        return [beam.direction, lower]
            .iter()
            .map(|&it| torch.position + it * torch.range)
            .collect();
    }
    match torch.glow.as_ref().and_then(|glow| glow.middle()).map(|it| it - torch.position) {
        Some(offset) if offset.length() > LOPSIDED * torch.range => {
            smallvec![torch.position + offset, torch.position + offset * 1.6]
        }
        _ => SmallVec::new(),
    }
}

/// In 2D a beam lights the floor all along its way, and in 3D only what it hits.
fn land(torch: &Lamp, carrier: ActorId, end: Vec3, scene: &mut dyn Scene) -> Option<LitPatch> {
    let from = LineEnd::of(carrier, torch.position);
    let wall = Occlusion::of_mask(WALLS).wall_between(scene, torch.space, from, LineEnd::at(end));
    let on_wall = wall.map(|hit| hit.point.move_towards(torch.position, CLEARANCE));
    let position = on_wall.or(torch.space.is_flat().then_some(end))?;
    let light = torch.light_at(position, 0.0);
    (light > 0.0).then_some(LitPatch { position, light, torch: torch.position })
}
