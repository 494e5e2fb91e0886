//! Every AI, in order of arrival, with what decides whether each has work in small dense arrays.
//!
//! Most AIs are idle most of the time: they sense nobody and believe nothing. An idle AI's own memory
//! is not touched. On each beat of a sense that scans, its node's position is compared with the
//! targets', and only if one is near does the AI catch up on the beats that it skipped.

use std::sync::Arc;

use glam::Vec3;
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::Ai;
use super::profile::Profile;
use super::sleepers::Sleepers;
use crate::base::{AiKey, ObjectId, SpaceId, Time, next_beat, prefetch, work_horizon};
use crate::scene::{Identity, Regard, Registry, Target};

/// When, and how far, to check for targets that wake an idle AI.
pub(super) struct IdleWatch {
    pub phase: Time,
    pub update_interval: f32,
    pub scan_intervals: SmallVec<[f32; 2]>,
    /// Whether the AI must run its next scan even with nobody near.
    pub must_scan: bool,
    /// The longest `max_range` of the senses that scan.
    pub range: f32,
    pub sample_reach: f32,
}

/// Says where each of these AIs' nodes is, if the host can tell.
pub type Locate<'a> = &'a dyn Fn(&[AiKey]) -> Vec<Option<Vec3>>;

/// What is read of every AI on every tick.
#[derive(Default)]
struct Timer {
    now: Time,
    /// 1 while the clock runs, and otherwise 0.
    rate: Time,
    visit_at: Time,
}

/// What is read of an AI when its timer goes off, or when there is a noise.
#[derive(Default)]
struct Row {
    key: AiKey,
    space: SpaceId,
    idle: Option<IdleWatch>,
    /// From the AI's node to its eyes.
    eye_offset: Vec3,
    /// The AI's vibration range if it can hear or feel noises, which is 0 with only hearing.
    listening: Option<f32>,
    /// The AI has been handed out for changing, so this row and its timer may be out of date.
    is_open: bool,
}

/// Every AI.
#[derive(Default)]
pub(crate) struct Ais {
    indices: SlotMap<AiKey, usize>,
    /// `None` is an AI that has been removed since the last tick.
    ais: Vec<Option<Box<Ai>>>,
    rows: Vec<Row>,
    timers: Vec<Timer>,
    opened: Vec<usize>,
    /// The length of the last tick.
    last_tick: Time,
    arrivals: u64,
    sleepers: Sleepers,
}

/// An AI that can hear or feel a noise.
pub(crate) struct Listener {
    pub key: AiKey,
    pub eye_offset: Vec3,
    pub vibration_range: f32,
}

impl Ais {
    pub fn add(&mut self, identity: Identity, profile: Arc<Profile>) -> AiKey {
        if self.is_empty() {
            // A reloaded level gets the same stagger, and so plays out the same.
            self.arrivals = 0;
        }
        let key = self.indices.insert(self.ais.len());
        self.opened.push(self.ais.len());
        self.ais.push(Some(Box::new(Ai::new(identity, profile, self.arrivals))));
        self.rows.push(Row { key, is_open: true, ..Row::default() });
        self.timers.push(Timer::default());
        self.arrivals += 1;
        key
    }

    pub fn remove(&mut self, key: AiKey) -> Option<Box<Ai>> {
        self.sleepers.wake(key);
        self.ais[self.indices.remove(key)?].take()
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn contains_key(&self, key: AiKey) -> bool {
        self.indices.contains_key(key)
    }

    pub fn keys(&self) -> Vec<AiKey> {
        self.indices.keys().collect()
    }

    /// The keys, in order of arrival.
    pub fn keys_in_order(&self) -> Vec<AiKey> {
        self.rows.iter().map(|row| row.key).filter(|&key| self.contains_key(key)).collect()
    }

    /// An AI as it was when it last worked. Its clock, and the ages of expired beliefs, may be behind.
    pub fn get(&self, key: AiKey) -> Option<&Ai> {
        self.ais[*self.indices.get(key)?].as_deref()
    }

    /// An AI as it was when it last worked, and the seconds since its last belief update. These may be
    /// a little under 0, since an update can run just before its beat.
    pub fn get_with_lag(&self, key: AiKey) -> Option<(&Ai, f32)> {
        let index = *self.indices.get(key)?;
        let ai = self.ais[index].as_deref()?;
        let now = if self.rows[index].is_open { ai.time() } else { self.timers[index].now };
        Some((ai, (now - ai.schedule.last_update()) as f32))
    }

    /// An AI, brought up to date.
    pub fn get_mut(&mut self, key: AiKey) -> Option<&mut Ai> {
        let index = *self.indices.get(key)?;
        let now = self.timers[index].now;
        self.open(index, (now - self.last_tick, now))
    }

    /// An AI, brought up to date, if `is_wanted` holds for it. Otherwise an idle AI stays idle.
    pub fn get_mut_if(
        &mut self,
        key: AiKey,
        is_wanted: impl FnOnce(&Ai) -> bool,
    ) -> Option<&mut Ai> {
        if is_wanted(self.get(key)?) { self.get_mut(key) } else { None }
    }

    /// Copies what has changed in an AI to its row. It is quickest while the AI is in the cache, and
    /// is otherwise done as the next tick begins.
    pub fn close(&mut self, key: AiKey) {
        if let Some(&index) = self.indices.get(key) {
            self.close_row(index);
        }
    }

    /// Brings every row up to date. Call this before `listeners` and `advance`.
    pub fn close_all(&mut self) {
        while let Some(index) = self.opened.pop() {
            self.close_row(index);
        }
        if self.indices.len() < self.ais.len() {
            let mut kept = self.ais.iter().map(Option::is_some);
            self.timers.retain(|_| kept.next() == Some(true));
            self.rows.retain(|row| self.indices.contains_key(row.key));
            self.ais.retain(Option::is_some);
            for (index, row) in self.rows.iter().enumerate() {
                self.indices[row.key] = index;
            }
        }
    }

    /// See `World::let_sleep`.
    pub fn let_sleep(&mut self, sleeper: ObjectId, key: AiKey) -> bool {
        let ai = self.indices.get(key).and_then(|&index| self.ais[index].as_deref());
        ai.is_some_and(|ai| self.sleepers.add(sleeper, key, ai))
    }

    /// A row that is closed was checked as it closed.
    pub fn take_woken(&mut self) -> Vec<ObjectId> {
        for &index in &self.opened {
            if let (Row { key, is_open: true, .. }, Some(ai)) =
                (&self.rows[index], &self.ais[index])
            {
                self.sleepers.check(*key, ai);
            }
        }
        std::mem::take(&mut self.sleepers.woken)
    }

    /// Every AI, with the offset from its node to its eyes when it last worked.
    pub fn eye_offsets(&self) -> impl Iterator<Item = (AiKey, Vec3)> {
        self.rows.iter().map(|row| (row.key, row.eye_offset))
    }

    pub fn listeners(&self) -> impl Iterator<Item = Listener> {
        self.rows.iter().filter_map(|&Row { key, eye_offset, listening, .. }| {
            Some(Listener { key, eye_offset, vibration_range: listening? })
        })
    }

    /// Lets `seconds` pass, and lists the AIs that need the host, in order of arrival.
    /// `range_scale` is the most that a volume stretches any range. Returns how many idle AIs had a
    /// scan due, and nobody near.
    pub fn advance(
        &mut self,
        seconds: f64,
        (registry, range_scale): (&Registry, f32),
        locate: Locate,
        due: &mut Vec<AiKey>,
    ) -> usize {
        let mut visits = self.run_timers(seconds);
        // The rest of the game has had the cache since the last tick, so each step is a loop of its
        // own, in which the processor can wait for many rows at once.
        visits.iter().for_each(|&index| prefetch(&self.rows[index]));
        let mut scans = Vec::with_capacity(visits.len());
        visits.retain(|&index| {
            let (row, timer) = (&self.rows[index], &mut self.timers[index]);
            let Some(watch) = &row.idle else { return true };
            let horizon = watch.horizon((timer.now - seconds, timer.now));
            let is_due = timer.visit_at <= horizon;
            if is_due && !watch.must_scan {
                timer.visit_at = watch.next_scan(horizon);
                scans.push((index, row.key, watch.range * range_scale + watch.sample_reach));
            }
            is_due && watch.must_scan
        });
        let (mut alone, keys) = (scans.len(), scans.iter().map(|scan| scan.1));
        for (&(index, _, reach), position) in scans.iter().zip(locate(&Vec::from_iter(keys))) {
            let is_wanted = |target: &Target| {
                let viewer = self.ais[index].as_deref().map(Ai::viewer);
                let regard =
                    viewer.map(|it| it.regard_target(target.actor, Some(target), registry));
                regard.is_some_and(Regard::is_perceivable)
            };
            let Row { space, eye_offset, .. } = self.rows[index];
            let has_mark_near = |at: Vec3| {
                // The AI itself is touched only if some mark is near.
                let (mut is_any, mut is_new) = (false, false);
                registry.trails.for_each_near(space, at + eye_offset, reach, |_| is_any = true);
                if let Some(ai) = self.ais[index].as_deref().filter(|_| is_any) {
                    ai.for_each_new_mark(at + eye_offset, range_scale, registry, |_| is_new = true);
                }
                is_new
            };
            if position.is_none_or(|at| {
                registry.any_near(space, at, reach, eye_offset.length(), is_wanted)
                    || (!registry.trails.is_empty() && has_mark_near(at))
            }) {
                visits.push(index);
                alone -= 1;
            }
        }
        visits.sort_unstable();
        for (place, &index) in visits.iter().enumerate() {
            if let Some(Some(ai)) = visits.get(place + 2).map(|&coming| &self.ais[coming]) {
                prefetch(&**ai);
            }
            let before = self.timers[index].now - seconds;
            let Some(ai) = self.open(index, (before - self.last_tick, before)) else { continue };
            if ai.count_tick(seconds) && ai.begin_work() {
                due.push(self.rows[index].key);
            } else {
                self.close_row(index);
            }
        }
        self.last_tick = seconds;
        alone
    }

    /// Returns the rows whose timers have gone off.
    fn run_timers(&mut self, seconds: f64) -> Vec<usize> {
        // Timers go off in no pattern, so a branch for each would mostly be mispredicted.
        const BATCH: usize = 64;
        let (mut visits, mut batch) = (Vec::with_capacity(self.timers.len() / 4), [0; BATCH]);
        for (first, timers) in (0..).step_by(BATCH).zip(self.timers.chunks_mut(BATCH)) {
            let mut count = 0;
            for (index, timer) in (first..).zip(timers) {
                timer.now += seconds * timer.rate;
                batch[count % BATCH] = index;
                count += usize::from(timer.now >= timer.visit_at);
            }
            visits.extend(&batch[..count]);
        }
        visits
    }

    /// `last_tick` is the start and end, on the AI's clock, of the last tick whose work is done.
    fn open(&mut self, index: usize, last_tick: (Time, Time)) -> Option<&mut Ai> {
        let (row, ai) = (&mut self.rows[index], self.ais[index].as_deref_mut()?);
        if !row.is_open {
            row.is_open = true;
            self.opened.push(index);
            ai.schedule.set_time(self.timers[index].now);
            if let Some(watch) = row.idle.take() {
                ai.catch_up(watch.horizon(last_tick));
            }
        }
        Some(ai)
    }

    fn close_row(&mut self, index: usize) {
        let row = &mut self.rows[index];
        let Some(ai) = self.ais[index].as_deref().filter(|_| row.is_open) else { return };
        self.sleepers.check(row.key, ai);
        let (idle, first_scan) = ai.idle_watch().unzip();
        let vibration_range = ai.profile.senses.vibration.as_ref().map(|it| it.sense.max_range);
        *row = Row {
            key: row.key,
            space: ai.space(),
            idle,
            eye_offset: ai.eyes.offset(),
            listening: ai.is_listening().then(|| vibration_range.unwrap_or_default()),
            is_open: false,
        };
        let visit_at = first_scan.unwrap_or_else(|| ai.next_visit());
        self.timers[index] = Timer { now: ai.time(), rate: ai.is_awake().into(), visit_at };
    }
}

impl IdleWatch {
    fn horizon(&self, (before, now): (Time, Time)) -> Time {
        work_horizon(self.phase, before, now, self.update_interval)
    }

    fn next_scan(&self, after: Time) -> Time {
        let next = |&interval: &f32| next_beat(self.phase, after, interval);
        self.scan_intervals.iter().map(next).fold(Time::INFINITY, Time::min)
    }
}
