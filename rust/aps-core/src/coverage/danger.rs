//! How dangerous each cell is over time, for one kind of intruder.
//!
//! Danger and suspicion are multiples of the `suspect_threshold`, and all AIs share one suspicion.

use glam::{Vec3, Vec3Swizzles};

use super::recording::{Frame, Head};
use super::{FRAME, FloorPlan, Recording, Trip};
use crate::base::closed_share;

/// A route keeps suspicion at or below this, to leave room for error.
pub(super) const MOST_SUSPICION: f32 = 0.9375;
/// Danger below that is rounded up to steps of this size, so that it stays the same for many frames.
const STEP: f32 = MOST_SUSPICION / 4.0;
/// An intruder stays this many metres from an AI's body.
const ARMS_LENGTH: f32 = 0.9;
/// An AI is on a floor if its eyes are from -0.5 to this many metres above that floor.
const TALLEST: f32 = 2.4;
/// Footsteps are made at most this many metres above the floor, at a body's origin.
const HIGHEST_ORIGIN: f32 = 1.0;
/// Confidence holds for a while before it falls to a weaker reading, so only this share of the decay is
/// counted on while there is one, and this share while there is none.
const DECAY_SHARES: [f32; 2] = [0.2, 0.8];

/// How far a route stays from danger.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Berth {
    Narrow,
    /// A cell further, so that a player need not be exact.
    Wide,
}

/// The danger in one cell at one time, in 256ths.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Threat {
    still: u16,
    moving: u16,
    rise: u16,
}

/// A threat that lasts from its first frame until the next span's. One that could get an intruder
/// suspected lasts one frame, since each frame is another chance to dash through.
#[derive(Clone, Copy)]
pub(super) struct Span {
    first: u16,
    pub threat: Threat,
}

pub(super) struct Danger {
    /// Each cell's spans, which cover the whole recording.
    spans: Vec<Vec<Span>>,
    pub seconds: f32,
    decay: f32,
    /// The longest that a reading stands, in seconds.
    interval: f32,
}

impl Threat {
    const FATAL: Self = Self { still: u16::MAX, moving: u16::MAX, rise: u16::MAX };

    fn new(still: f32, moving: f32, rise: f32) -> Self {
        let [still, moving, rise] =
            [still, moving.max(still), rise].map(|it| (it * 256.0).ceil() as u16);
        Self { still, moving, rise }
    }

    pub fn level(self, is_moving: bool) -> f32 {
        f32::from(if is_moving { self.moving } else { self.still }) / 256.0
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            still: self.still.max(other.still),
            moving: self.moving.max(other.moving),
            rise: self.rise.max(other.rise),
        }
    }

    fn rise(self) -> f32 {
        f32::from(self.rise) / 256.0
    }

    fn is_harmless(self) -> bool {
        self.level(true) <= MOST_SUSPICION
    }

    fn rounded(self) -> Self {
        let step = (STEP * 256.0) as u16;
        let round = |it: u16| if it <= 4 * step { it.next_multiple_of(step) } else { it };
        Self { still: round(self.still), moving: round(self.moving), ..self }
    }
}

/// The threats of one frame.
struct Threats {
    in_cell: Vec<Threat>,
    cells: Vec<usize>,
}

impl Threats {
    fn raise(&mut self, cell: usize, threat: Threat) {
        let own = &mut self.in_cell[cell];
        if own.moving == 0 && threat.moving > 0 {
            self.cells.push(cell);
        }
        *own = if threat.moving > 0 { own.or(threat) } else { *own };
    }

    fn read(&mut self, frame: &Frame, floor: &FloorPlan, trip: &Trip, berth: Berth) {
        self.cells.drain(..).for_each(|cell| self.in_cell[cell] = Threat::default());
        for layer in &frame.layers {
            let [still, moving] = [0.0, trip.speed].map(|speed| layer.noticing.scale_at(speed));
            let threat = |it: f32| Threat::new(it * still, it * moving, layer.noticing.rise);
            for (cell, reading) in layer.cells(trip.posture).filter(|it| it.1.strength() > 0.0) {
                let threat = threat(reading.strength());
                self.raise(cell, threat);
                if berth == Berth::Wide && !threat.is_harmless() {
                    floor.steps(cell).iter().for_each(|&next| self.raise(next as usize, threat));
                }
            }
        }
        frame.heads.iter().for_each(|head| self.keep_away(head, floor, trip));
    }

    fn keep_away(&mut self, head: &Head, floor: &FloorPlan, trip: &Trip) {
        let steps = head.earshot.zip(trip.step_sound.as_ref());
        let earshot = steps.map_or(0.0, |(earshot, sound)| earshot.radius_for(sound));
        for cell in floor.around(head.eyes, earshot.max(ARMS_LENGTH)) {
            let offset = head.eyes - floor.points[cell];
            let is_level = (-0.5..TALLEST).contains(&offset.y);
            if head.has_body && is_level && offset.xz().length() < ARMS_LENGTH {
                self.raise(cell, Threat::FATAL);
            } else if offset.distance(Vec3::Y * offset.y.clamp(0.0, HIGHEST_ORIGIN)) < earshot {
                self.raise(cell, Threat { still: 0, ..Threat::FATAL });
            }
        }
    }
}

impl Danger {
    /// Between two frames, the greater threat of the two counts.
    pub fn new(recording: &Recording, trip: &Trip, berth: Berth) -> Self {
        let (floor, quiet) = (&recording.floor, Threat::default());
        let blank = || Threats { in_cell: vec![quiet; floor.len()], cells: Vec::new() };
        let (mut before, mut after) = (blank(), blank());
        let mut spans = vec![vec![Span { first: 0, threat: quiet }]; floor.len()];
        // The cells that had a threat between the last two frames.
        let mut threatened = Vec::new();
        after.read(&recording.frames[0], floor, trip, berth);
        for (frame, first) in recording.frames[1..].iter().zip(0..) {
            std::mem::swap(&mut before, &mut after);
            after.read(frame, floor, trip, berth);
            let threat_in = |cell: usize| before.in_cell[cell].or(after.in_cell[cell]).rounded();
            threatened.retain(|&cell| threat_in(cell) == quiet);
            let ended = threatened.len();
            threatened.extend(&before.cells);
            threatened.extend(after.cells.iter().filter(|&&cell| before.in_cell[cell] == quiet));
            for &cell in &threatened {
                let (threat, spans) = (threat_in(cell), &mut spans[cell]);
                spans.pop_if(|last| last.first == first);
                if !(threat.is_harmless() && spans.last().is_some_and(|it| it.threat == threat)) {
                    spans.push(Span { first, threat });
                }
            }
            threatened.drain(..ended);
        }
        let senses = || recording.frames.iter().flat_map(|it| &it.layers).map(|it| it.noticing);
        Self {
            spans,
            seconds: recording.seconds(),
            decay: senses().map(|it| it.decay).reduce(f32::min).unwrap_or(1.0),
            interval: senses().map(|it| it.interval).fold(0.0, f32::max),
        }
    }

    pub fn spans(&self, cell: usize) -> &[Span] {
        &self.spans[cell]
    }

    /// The index of a cell's span at a time.
    pub fn span_at(&self, cell: usize, time: f32) -> usize {
        self.spans[cell].partition_point(|span| span.start() <= time).max(1) - 1
    }

    pub fn end_of(&self, cell: usize, span: usize) -> f32 {
        self.spans[cell].get(span + 1).map_or(self.seconds, Span::start)
    }

    /// The greatest threat in a cell from one of its spans until a time, and the span at that time.
    pub fn worst(&self, cell: usize, span: usize, until: f32) -> (Threat, usize) {
        let spans = self.spans[cell].iter().enumerate().skip(span);
        let spans = spans.take_while(|&(index, it)| index == span || it.start() <= until);
        spans
            .fold((Threat::default(), span), |(worst, _), (index, it)| (worst.or(it.threat), index))
    }

    /// Suspicion after some seconds under a threat. A sense that catches the start of a rise in danger
    /// holds that reading for its whole interval, so the rise from `last_level` counts for longer.
    pub fn suspicion(
        &self,
        suspicion: f32,
        last_level: f32,
        threat: Threat,
        is_moving: bool,
        seconds: f32,
    ) -> f32 {
        const FORGOTTEN: f32 = 0.01;
        let level = threat.level(is_moving);
        if suspicion < level {
            let jump = (level - last_level).max(0.0) * (threat.rise() * self.interval).min(1.0);
            let suspicion = (suspicion + jump).min(level);
            suspicion + (level - suspicion) * closed_share(threat.rise(), seconds)
        } else if suspicion < level + FORGOTTEN {
            level
        } else {
            let decay = self.decay * DECAY_SHARES[usize::from(level == 0.0)];
            suspicion - (suspicion - level) * closed_share(decay, seconds)
        }
    }
}

impl Span {
    pub fn start(&self) -> f32 {
        f32::from(self.first) * FRAME
    }
}
