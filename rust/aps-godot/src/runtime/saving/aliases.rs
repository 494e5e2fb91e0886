//! What a squad, a search or a hiding spot is known by in a save, beside its node path.

use std::fmt::{self, Display};

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::glue::convert::object;
use crate::glue::presence::present;
use crate::level::nodes::{SceneNode, is_animatable, is_being_deleted, lineage};

/// A hiding spot within this many metres of a saved one is that spot.
const SAME_PLACE: f32 = 0.05;

#[derive(Clone, PartialEq)]
pub(super) enum Alias {
    /// A kind of node and its `persistent_id`.
    Id(String),
    /// A squad's team, or a search's squad.
    Role(String),
    /// Where a hiding spot is.
    Place(Vec3),
    /// Where a hiding spot is on an animatable body, whose own position may be a tick late.
    Aboard(Vec3),
}

impl Display for Alias {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Id(id) => write!(formatter, "id:{id}"),
            Self::Role(role) => write!(formatter, "role:{role}"),
            Self::Place(at) => write!(formatter, "place:{} {} {}", at.x, at.y, at.z),
            Self::Aboard(at) => write!(formatter, "aboard:{} {} {}", at.x, at.y, at.z),
        }
    }
}

impl Alias {
    pub fn parse(text: &str) -> Option<Self> {
        let point = |text: &str| {
            let mut numbers = text.split(' ').map(|it| it.parse().ok());
            Some(Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??))
        };
        Some(match text.split_once(':')? {
            ("id", id) => Self::Id(id.into()),
            ("role", role) => Self::Role(role.into()),
            ("place", place) => Self::Place(point(place)?),
            ("aboard", place) => Self::Aboard(point(place)?),
            _ => return None,
        })
    }

    fn matches(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(a), Self::Place(b)) | (Self::Aboard(a), Self::Aboard(b)) => {
                a.distance(*b) < SAME_PLACE
            }
            _ => self == other,
        }
    }
}

/// The aliases of each squad, search and hiding spot, the surest first.
#[derive(Default)]
pub(super) struct Aliases(IndexMap<ObjectId, Vec<Alias>, FxBuildHasher>);

impl Aliases {
    pub fn of(world: &World) -> Self {
        let mut all = Self::default();
        for (&id, squad) in &world.squads {
            let team = &squad.settings.team;
            all.add(id, "squad", (!team.is_empty()).then(|| Alias::Role(format!("squad {team}"))));
        }
        for (&id, _) in world.searches.iter().filter(|it| !it.1.is_guards_own) {
            let mut squads = world.squads.iter().filter(|it| it.1.settings.search == Some(id));
            let squad = squads.find_map(|(squad, _)| all.0.get(squad)?.first());
            all.add(id, "search", squad.map(|it| Alias::Role(format!("search of {it}"))));
        }
        for id in world.hiding_spots() {
            let spot = SceneNode::present(id);
            let place = spot.as_ref().and_then(|spot| spot.position("").ok());
            let deck =
                spot.and_then(|it| SceneNode::of(&lineage(it.to_node()).find(is_animatable)?));
            let aboard =
                deck.zip(place).map(|(deck, at)| deck.transform().inverse().transform_point3(at));
            all.add(
                id,
                "spot",
                aboard.map(Alias::Aboard).into_iter().chain(place.map(Alias::Place)),
            );
        }
        all
    }

    pub fn surest(&self, node: ObjectId) -> Option<&Alias> {
        self.0.get(&node)?.first()
    }

    /// The node that a save means, given the node at its saved path. That node settles a tie, and
    /// stands if nothing has the alias, unless it has an id of its own.
    pub fn find(&self, alias: &Alias, at_path: Option<ObjectId>) -> Option<ObjectId> {
        let has_it =
            |id: &ObjectId| self.0.get(id).into_iter().flatten().any(|it| it.matches(alias));
        let is_staying = |&id: &ObjectId| object(id).is_some_and(|node| !is_being_deleted(node));
        let only = || {
            let (here, away): (Vec<_>, _) = (self.0.keys().copied().filter(has_it))
                .filter(is_staying)
                .partition(|&id| present::<Node>(id).is_some());
            <[_; 1]>::try_from(if here.is_empty() { away } else { here }).ok().map(|[id]| id)
        };
        let has_another_id =
            |&id: &ObjectId| matches!((alias, self.surest(id)), (Alias::Id(_), Some(Alias::Id(_))));
        at_path.filter(has_it).or_else(only).or(at_path.filter(|id| !has_another_id(id)))
    }

    fn add(&mut self, id: ObjectId, kind: &str, other: impl IntoIterator<Item = Alias>) {
        let Some(node) = object::<Node>(id) else { return };
        let own = node.get("persistent_id").to_string();
        let own = (!own.is_empty()).then(|| Alias::Id(format!("{kind} {own}")));
        self.0.insert(id, own.into_iter().chain(other).collect());
    }
}
