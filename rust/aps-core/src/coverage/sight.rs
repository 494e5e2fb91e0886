//! What an AI's vision would read in every cell, for a fraction of the rays that asking each would take.
//!
//! On each frame a different quarter of the cells is measured. Another cell keeps its last exposure if
//! the measured cells around it have that same exposure now. So rays go to the edges of shadows.

use rustc_hash::FxHashMap;

use super::light_map::LightMap;
use super::recording::{Noticing, Reading};
use super::watcher::Sensed;
use super::{FloorPlan, Watcher};
use crate::base::AiKey;
use crate::model::{ACTIVE, Sense};
use crate::scene::{LightMeter, Surroundings};
use crate::senses::vision::{Chance, ConeSettings, Look, Shown, Survey};

/// In 3D the rays go to a body's middle, so this share of what shows next door counts too: one shoulder.
const SHOULDER: f32 = 0.17;

/// A cell in view, and what vision could make of each posture there.
type InView = (usize, [Option<Chance>; 2]);

/// What shows in each cell that is in view, in order.
type Exposures = Vec<(usize, [Shown; 2])>;

#[derive(Default)]
pub(super) struct Sight {
    frame: i32,
    /// What showed to each AI on the last frame, and on this one.
    last: FxHashMap<AiKey, Exposures>,
    next: FxHashMap<AiKey, Exposures>,
    /// What shows in each cell in the current look. It is blank between looks.
    shown: Vec<Option<[Shown; 2]>>,
    lights: Vec<LightMap>,
}

impl Sight {
    pub fn new(cells: usize) -> Self {
        Self { shown: vec![None; cells], ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        self.last = std::mem::take(&mut self.next);
        self.lights.retain(|it| it.used_on == self.frame);
        self.frame += 1;
    }

    /// The readings in front of the AI, and those that only its rear cone has.
    pub fn look(
        &mut self,
        watcher: &Watcher,
        floor: &FloorPlan,
        body: ConeSettings,
        around: &mut Surroundings,
    ) -> Option<[Sensed; 2]> {
        let Watcher { key, observer, quality, .. } = *watcher;
        let gain = watcher.gain(Sense::Vision);
        let vision = watcher.profile.senses.vision.as_ref().filter(|_| gain > 0.0)?;
        let look = Look { vision, quality, observer, seconds: 0.0, debug_rays: None };
        let (reach, occlusions) = (look.reach(around), Survey::occlusions(vision));
        let mut survey = Survey::new(look, body, &occlusions, around.scene);

        let cells = floor.around(observer.eyes.position, reach);
        let cells = cells.map(|cell| (cell, survey.chances(floor.points[cell], around.atmosphere)));
        let cells: Vec<InView> = cells.filter(|it| it.1.iter().any(Option::is_some)).collect();
        let exposures = self.expose(key, &cells, floor, |&(cell, [tall, low])| {
            let shown = |chance| survey.shown(floor.points[cell], chance, around.scene);
            tall.or(low).map(shown).unwrap_or_default()
        });

        let ahead =
            watcher.noticing(&vision.sense, vision.notice_rate, |it| vision.motion_factor(it));
        let ahead = Noticing { is_sight: true, ..ahead };
        let behind = Noticing { min_speed: vision.rear_motion_min_speed, ..ahead };
        let mut sensed = [(ahead, Vec::new()), (behind, Vec::new())];
        let lights = self.lights_for(vision.light_meter(!quality.skip_per_target_light));
        let frame = self.frame;
        let those = |wanted| cells.iter().filter(move |it| floor.is_sample(it.0, frame) == wanted);
        for &(cell, chances) in those(true).chain(those(false)) {
            let shown = self.shown[cell].unwrap_or_default();
            let most = if observer.space.is_flat() {
                shown.map(|it| it.share)
            } else {
                self.most_shown(cell, floor)
            };
            if most == [0.0; 2] {
                continue;
            }
            let mut readings = [[Reading::default(); 2]; 2];
            self.lights[lights].read((floor, cell), |meter, known| {
                for posture in (0..2).filter(|&it| most[it] > 0.0) {
                    let Some(chance) = chances[posture] else { continue };
                    let parts = survey.lit_parts(floor.points[cell], posture);
                    let light =
                        LightMeter::on_body(0, shown[posture].has_head.then_some(1), |part| {
                            *known[posture][part].get_or_insert_with(|| {
                                meter.at(observer.space, parts[part], around)
                            })
                        });
                    let (still, worst) =
                        chance.readings([shown[posture].share, most[posture]], light);
                    if still.max(worst) * gain >= ACTIVE / 2.0 {
                        let reading = Reading::new(worst * gain, still * gain >= ahead.threshold);
                        readings[usize::from(chance.is_behind)][posture] = reading;
                    }
                }
            });
            for (list, readings) in sensed.iter_mut().zip(readings) {
                list.1.extend(
                    (readings != [Reading::default(); 2]).then_some((cell as u32, readings)),
                );
            }
        }
        cells.iter().for_each(|it| self.shown[it.0] = None);
        self.next.insert(key, exposures);
        Some(sensed)
    }

    /// The index of a meter's light map.
    fn lights_for(&mut self, meter: LightMeter) -> usize {
        let index = self.lights.iter().position(|it| it.meter == meter).unwrap_or_else(|| {
            self.lights.push(LightMap::new(meter, self.shown.len()));
            self.lights.len() - 1
        });
        self.lights[index].used_on = self.frame;
        index
    }

    /// The most of each posture that could show in a cell.
    fn most_shown(&self, cell: usize, floor: &FloorPlan) -> [f32; 2] {
        [0, 1].map(|posture| {
            let share_in = |cell: usize| self.shown[cell].map_or(0.0, |it| it[posture].share);
            let beside = floor.exits(cell).iter().map(|&it| SHOULDER * share_in(it as usize));
            Some(share_in(cell))
                .filter(|&own| own >= SHOULDER)
                .unwrap_or_else(|| beside.fold(share_in(cell), f32::max))
        })
    }

    /// Fills in `shown` for these cells, which are in order.
    fn expose(
        &mut self,
        key: AiKey,
        cells: &[InView],
        floor: &FloorPlan,
        mut measure: impl FnMut(&InView) -> [Shown; 2],
    ) -> Exposures {
        for entry in cells.iter().filter(|it| floor.is_sample(it.0, self.frame)) {
            self.shown[entry.0] = Some(measure(entry));
        }
        let mut last = self.last.remove(&key).unwrap_or_default().into_iter().peekable();
        let expose = |entry: &InView| {
            let cell = entry.0;
            while last.next_if(|it| it.0 < cell).is_some() {}
            let is_borne_out = |&before: &[Shown; 2]| {
                let mut samples =
                    floor.steps(cell).iter().filter_map(|&it| self.shown[it as usize]).peekable();
                samples.peek().is_some() && samples.all(|now| now == before)
            };
            let kept = || last.next_if(|it| it.0 == cell).map(|it| it.1).filter(is_borne_out);
            (cell, self.shown[cell].or_else(kept).unwrap_or_else(|| measure(entry)))
        };
        let exposures: Exposures = cells.iter().map(expose).collect();
        exposures.iter().for_each(|&(cell, shown)| self.shown[cell] = Some(shown));
        exposures
    }
}
