//! Echolocation. The reading falls with distance, and ignores darkness and walls.

use glam::Vec3;

use super::sink::Sink;
use super::vision::see_event;
use super::{Found, SenseRule, SenseRun, Trigger};
use crate::base::share_of;
use crate::model::{Blocker, Check, Factor, Sense, SenseSettings};
use crate::scene::{Observer, Surroundings, Target};

const PRECISION: f32 = 0.9;

/// The cosine of a directional pulse's half angle, which is about 101 degrees.
const EDGE: f32 = -0.2;

/// `APSEcholocationSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct EcholocationSettings {
    pub sense: SenseSettings,
    pub directional: bool,
}

impl Default for EcholocationSettings {
    fn default() -> Self {
        let sense = SenseSettings {
            interval: 0.3,
            max_range: 15.0,
            grace_time: 0.6,
            direct_cut: true,
            decay_multiplier: 2.0,
            ..SenseSettings::USUAL
        };
        Self { sense, directional: false }
    }
}

impl SenseRule for EcholocationSettings {
    const TRIGGER: Trigger = Trigger::Scan;
    type State = ();

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, (): &mut (), run: &mut SenseRun, sink: &mut Sink) {
        sink.scan(
            Sense::Echolocation,
            run,
            |observer, target, check, around| self.ping(observer, target, check, around),
            |sink, check, found| sink.add_found(check, found, see_event),
        );
    }
}

impl EcholocationSettings {
    /// Degrees from straight ahead to the edge of a pulse.
    pub fn half_angle_deg(&self) -> f32 {
        if self.directional { EDGE.acos().to_degrees() } else { 180.0 }
    }

    fn ping(
        &self,
        observer: &Observer,
        target: &mut Target,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Found, Blocker> {
        let offset = observer.offset_to(target, around);
        check.multiply(Factor::Distance, self.echo_from(offset, observer)?)?;
        Ok(Found::at(target, offset.length(), PRECISION))
    }

    /// The reading of something at this offset from the AI.
    pub(crate) fn echo_from(&self, offset: Vec3, observer: &Observer) -> Result<f32, Blocker> {
        let far = share_of(offset.length(), self.sense.max_range).ok_or(Blocker::OutOfRange)?;
        if self.directional && offset.normalize_or_zero().dot(observer.eyes.forward()) < EDGE {
            return Err(Blocker::OutsideCone);
        }
        Ok((1.0 - far).powi(2))
    }
}

/// Echolocation keeps no state.
pub(crate) type SavedEchoes = crate::model::saved::Nothing;
