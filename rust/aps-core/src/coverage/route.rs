//! Finds the quickest walk, with waits, that never makes an AI suspicious.
//!
//! It is an A* search over each cell's spans of danger, in which a later arrival is kept only if it has
//! raised less suspicion.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::danger::{Berth, Danger, MOST_SUSPICION};
use super::shortcuts::{Stop, straighten};
use super::{CoverageError, FloorPlan, Posture, Recording};
use crate::base::Budget;
use crate::senses::hearing::SoundType;

/// A later arrival must have raised this much less suspicion to be worth following.
const WORTHWHILE: f32 = 0.04;
/// A route with a wide berth is chosen if it takes at most this many times as long, and a second.
const BERTH_WORTH: f32 = 1.1;

/// Who wants to go where.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    /// Where the intruder is when the recording starts.
    pub from: Vec3,
    /// Where it wants to be.
    pub to: Vec3,
    /// Its speed in metres a second, which is over 0.
    pub speed: f32,
    /// Its posture all the way.
    pub posture: Posture,
    /// The sound that it makes while it walks.
    pub step_sound: Option<SoundType>,
}

/// Points on the floor, each with the time to be there. A wait is the same point twice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route(pub Vec<(Vec3, f32)>);

/// The best that an intruder can do.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// Whether the route gets there. If not, it ends as near as an intruder can come.
    pub is_complete: bool,
    /// The seconds that the walk would take if nobody watched. Infinite if no walk leads to the goal.
    pub least_seconds: f32,
    /// The way to go.
    pub route: Route,
}

impl Route {
    /// When the route ends.
    pub fn seconds(&self) -> f32 {
        self.0.last().map_or(0.0, |end| end.1)
    }

    /// Where someone who follows the route is at a time.
    pub fn position_at(&self, time: f32) -> Vec3 {
        let next = self.0.partition_point(|it| it.1 <= time);
        match (self.0.get(next.max(1) - 1), self.0.get(next)) {
            (Some(a), Some(b)) if next > 0 => a.0.lerp(b.0, (time - a.1) / (b.1 - a.1)),
            (last, _) => last.map_or(Vec3::ZERO, |it| it.0),
        }
    }

    /// Where each wait is, and its seconds.
    pub fn waits(&self) -> impl Iterator<Item = (Vec3, f32)> {
        self.0.windows(2).filter(|it| it[0].0 == it[1].0).map(|it| (it[0].0, it[1].1 - it[0].1))
    }
}

/// An intruder's arrival in one span of a cell.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    span: u32,
    /// The index of the visit before, and when the intruder left that.
    previous: u32,
    left: f32,
    time: f32,
    suspicion: f32,
    /// The danger that it was in as it arrived.
    level: f32,
}

/// The time and the suspicion of an arrival.
type Arrival = (f32, f32);

struct Search<'a> {
    floor: &'a FloorPlan,
    danger: &'a Danger,
    speed: f32,
    /// No walk from each cell to the goal is shorter than this many metres.
    lengths: &'a [f32],
    visits: Vec<Visit>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each span of each cell that has been reached, the earliest arrival and the latest one that
    /// was followed.
    arrivals: Vec<Vec<[Arrival; 2]>>,
}

impl Recording {
    /// The quickest route that nobody would notice, or else one that gets as near as it can.
    pub fn attempt(&self, trip: &Trip) -> Result<Attempt, CoverageError> {
        let cell_of = |point, name| self.floor.cell_at(point).ok_or(CoverageError::OffFloor(name));
        let (start, goal) = (cell_of(trip.from, "start")?, cell_of(trip.to, "goal")?);
        let ends = [(trip.from, start), (trip.to, goal)];
        let ends = ends.map(|(point, cell)| (point.with_y(self.floor.points[cell].y), cell));
        let walks = self.floor.reversed().walks(&[goal], f32::MAX, &mut { Budget::UNLIMITED });
        let search = |berth, deadline| {
            let danger = Danger::new(self, trip, berth);
            let search = Search {
                floor: &self.floor,
                danger: &danger,
                speed: trip.speed,
                lengths: &walks.lengths,
                visits: Vec::new(),
                open: BinaryHeap::new(),
                arrivals: vec![Vec::new(); self.floor.len()],
            };
            let (is_complete, stops) = search.run(ends, deadline);
            let route = straighten(&stops, &self.floor, &danger, trip.speed);
            Attempt { is_complete, least_seconds: walks.lengths[start] / trip.speed, route }
        };
        let narrow = search(Berth::Narrow, f32::INFINITY);
        let deadline = narrow.route.seconds() * BERTH_WORTH + 1.0;
        let wide = narrow.is_complete.then(|| search(Berth::Wide, deadline));
        Ok(wide.filter(|it| it.is_complete).unwrap_or(narrow))
    }
}

impl Search<'_> {
    const NEVER: Arrival = (f32::INFINITY, 0.0);

    /// Whether the goal was reached, and the way there or to the nearest cell.
    fn run(mut self, [start, goal]: [(Vec3, usize); 2], deadline: f32) -> (bool, Vec<Stop>) {
        let cell = start.1 as u32;
        let origin = Visit {
            cell,
            span: 0,
            previous: u32::MAX,
            left: 0.0,
            time: 0.0,
            suspicion: 0.0,
            level: 0.0,
        };
        if let Some(first) =
            self.walk(&origin, (start.1, 0), start.0.distance(self.floor.points[start.1]))
        {
            self.offer(first);
        }
        let mut nearest = ((f32::INFINITY, f32::INFINITY), u32::MAX);
        while let Some(Reverse((estimate, index))) = self.open.pop() {
            let visit = self.visits[index as usize];
            let (cell, span) = (visit.cell as usize, visit.span as usize);
            if f32::from_bits(estimate) > deadline {
                break;
            } else if self.is_beaten(&visit, self.arrivals[cell][span][1]) {
                continue;
            }
            self.arrivals[cell][span][1] = (visit.time, visit.suspicion);
            let left = self.floor.points[cell].distance(goal.0);
            if let Some(end) =
                (cell == goal.1).then(|| self.walk(&visit, (cell, span), left)).flatten()
            {
                let mut stops = self.stops(start, index);
                stops.extend((left > 0.0).then_some(Stop { point: goal.0, cell, time: end.time }));
                return (true, stops);
            }
            if (self.lengths[cell], left) < nearest.0 {
                nearest = ((self.lengths[cell], left), index);
            }
            self.expand(Visit { previous: index, ..visit });
        }
        (false, self.stops(start, nearest.1))
    }

    /// Waits for the cell's next span, and walks to each span of each neighbour that can be left for.
    fn expand(&mut self, visit: Visit) {
        let (cell, span, danger) = (visit.cell as usize, visit.span as usize, self.danger);
        let end = danger.end_of(cell, span);
        if let Some(later) = self.wait(&visit, end).filter(|_| end < danger.seconds) {
            self.offer(Visit { span: visit.span + 1, ..later });
        }
        for to in self.floor.steps(cell).iter().map(|&it| it as usize) {
            let metres = self.floor.points[cell].distance(self.floor.points[to]);
            let spans = danger.spans(to).iter().enumerate().skip(danger.span_at(to, visit.time));
            for (entered, it) in spans.take_while(|it| it.1.start() < end) {
                let Some(ready) = self.wait(&visit, it.start()) else { break };
                if let Some(next) = self.walk(&ready, (to, entered), metres) {
                    self.offer(next);
                }
            }
        }
    }

    /// The intruder after standing still until a time in the same span, unless it is suspected.
    fn wait(&self, visit: &Visit, until: f32) -> Option<Visit> {
        if until <= visit.time {
            return Some(*visit);
        }
        let threat = self.danger.spans(visit.cell as usize)[visit.span as usize].threat;
        let suspicion =
            self.danger.suspicion(visit.suspicion, visit.level, threat, false, until - visit.time);
        let level = threat.level(false);
        (suspicion <= MOST_SUSPICION).then_some(Visit {
            left: until,
            time: until,
            suspicion,
            level,
            ..*visit
        })
    }

    /// The intruder after a step, unless it is suspected. The greater danger of the two cells counts.
    fn walk(&self, visit: &Visit, (to, span): (usize, usize), metres: f32) -> Option<Visit> {
        let seconds = metres / self.speed;
        let time = Some(visit.time + seconds).filter(|&it| it <= self.danger.seconds)?;
        let (there, span) = self.danger.worst(to, span, time);
        let threat = there.or(self.danger.worst(visit.cell as usize, visit.span as usize, time).0);
        let suspicion = self.danger.suspicion(visit.suspicion, visit.level, threat, true, seconds);
        let (cell, span, level) = (to as u32, span as u32, threat.level(true));
        (suspicion <= MOST_SUSPICION).then_some(Visit {
            cell,
            span,
            left: visit.time,
            time,
            suspicion,
            level,
            ..*visit
        })
    }

    fn offer(&mut self, visit: Visit) {
        let (cell, span) = (visit.cell as usize, visit.span as usize);
        if self.arrivals[cell].is_empty() {
            self.arrivals[cell] = vec![[Self::NEVER; 2]; self.danger.spans(cell).len()];
        }
        if self.arrivals[cell][span].iter().any(|&other| self.is_beaten(&visit, other)) {
            return;
        }
        let earliest = &mut self.arrivals[cell][span][0];
        if visit.time <= earliest.0 {
            *earliest = (visit.time, visit.suspicion);
        }
        // Where no walk leads to the goal, the search only looks for the nearest cell.
        let metres = Some(self.lengths[cell]).filter(|it| it.is_finite()).unwrap_or_default();
        // Times are never negative, so their bits sort in the same order.
        self.open.push(Reverse((
            (visit.time + metres / self.speed).to_bits(),
            self.visits.len() as u32,
        )));
        self.visits.push(visit);
    }

    /// Whether another arrival could have waited for this one, and be no worse off.
    fn is_beaten(&self, visit: &Visit, (time, suspicion): Arrival) -> bool {
        const SAME_TIME: f32 = 1e-3;
        let threat = self.danger.spans(visit.cell as usize)[visit.span as usize].threat;
        let seconds = (visit.time - time).max(0.0);
        time <= visit.time + SAME_TIME
            && self.danger.suspicion(suspicion, f32::MAX, threat, false, seconds)
                <= visit.suspicion + WORTHWHILE
    }

    /// The way to a visit, with two stops wherever the intruder waits.
    fn stops(&self, (point, cell): (Vec3, usize), last: u32) -> Vec<Stop> {
        let visit_at = |index: u32| self.visits.get(index as usize);
        let way: Vec<_> =
            std::iter::successors(visit_at(last), |it| visit_at(it.previous)).collect();
        let mut stops = vec![Stop { point, cell, time: 0.0 }];
        for visit in way.into_iter().rev() {
            let (cell, here) = (visit.cell as usize, stops[stops.len() - 1]);
            let point = self.floor.points[cell];
            if point != here.point {
                stops.extend((visit.left > here.time).then_some(Stop { time: visit.left, ..here }));
                stops.push(Stop { point, cell, time: visit.time });
            }
        }
        stops
    }
}
