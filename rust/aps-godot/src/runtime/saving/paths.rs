//! Node paths that still lead to the right node after a level has been built again.
//!
//! Godot renames a node whose name is taken: the second instance of a scene, or a new level beside one
//! that is queued for deletion. So each step of a path is saved with a hint: the node's scene or class,
//! and its place among its siblings of that kind.

use std::cell::RefCell;
use std::rc::Rc;

use aps_core::base::ObjectId;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts_of;
use crate::glue::convert::ToCore;
use crate::level::nodes::lineage;

/// A save of one AI has no hints among more siblings than this, so that it costs nothing for the others.
const FEW_SIBLINGS: i32 = 64;

#[derive(Clone, Copy)]
struct Hint {
    kind: u32,
    place: usize,
    peers: usize,
    /// The node itself if Godot made up its name, which means nothing in another run. Otherwise 0.
    instance: u64,
}

impl Hint {
    fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(|it| u64::from_str_radix(it, 16).ok());
        let [kind, place, peers, instance] = [(); 4].map(|()| numbers.next().flatten());
        let (kind, instance) = (kind? as u32, instance?);
        Some(Self { kind, place: place? as usize, peers: peers? as usize, instance })
    }
}

/// One node's children, by kind and by whether they are queued for deletion.
#[derive(Default)]
struct Children {
    groups: FxHashMap<(u32, bool), Vec<Gd<Node>>>,
    places: FxHashMap<ObjectId, ((u32, bool), usize)>,
}

pub(super) struct Paths {
    root: Option<Gd<Node>>,
    is_for_one_ai: bool,
    children: RefCell<FxHashMap<ObjectId, Rc<Children>>>,
    /// Each step in the save that is being loaded: its parent's path, its name and its instance. A
    /// node that one of them names stands in for no other.
    saved_steps: RefCell<FxHashSet<(String, String, u64)>>,
    /// The highest number after each name among those steps, by the parent's path and the name.
    saved_numbers: RefCell<FxHashMap<(String, String), usize>>,
}

impl Paths {
    pub fn new(root: Option<Gd<Node>>, is_for_one_ai: bool) -> Self {
        let (children, saved_steps, saved_numbers) = Default::default();
        Self { root, is_for_one_ai, children, saved_steps, saved_numbers }
    }

    /// The hints for the path of a node that is in the tree.
    pub fn hints_of(&self, node: Gd<Node>) -> String {
        let hint = |node: Gd<Node>| {
            let is_cheap =
                |it: &Gd<Node>| !self.is_for_one_ai || it.get_child_count() <= FEW_SIBLINGS;
            let siblings = self.children_of(&node.get_parent().filter(is_cheap)?);
            let (group, place) = *siblings.places.get(&node.to_core())?;
            let (kind, peers) = (group.0, siblings.groups[&group].len());
            Some(format!("{kind:x}.{place:x}.{peers:x}.{:x}", instance_of(&node)))
        };
        let mut hints: Vec<_> = lineage(node).map(|it| hint(it).unwrap_or_default()).collect();
        hints.reverse();
        hints.join("/")
    }

    /// Takes a name in the save that is being loaded.
    pub fn expect(&self, name: &str) {
        for (above, name, hint) in steps_of(name) {
            let instance = hint.map_or(0, |it| it.instance);
            self.saved_steps.borrow_mut().insert((above.into(), name.into(), instance));
            let ((stem, number), mut numbers) = (numbered(name), self.saved_numbers.borrow_mut());
            let highest = numbers.entry((above.into(), stem.into())).or_default();
            *highest = number.max(*highest);
        }
    }

    /// The node that a name's path stands for. It is never queued for deletion.
    pub fn find(&self, name: &str) -> Option<Gd<Node>> {
        let mut steps = steps_of(name);
        let root =
            self.root.clone().filter(|root| steps.next().is_some_and(|it| root.get_name() == it.1));
        steps.try_fold(root?, |parent, step| self.child(&parent, step))
    }

    fn child(&self, parent: &Gd<Node>, (above, name, hint): Step) -> Option<Gd<Node>> {
        if let Some(node) = hint.and_then(|hint| self.renumbered(parent, above, name, hint)) {
            return Some(node);
        }
        let is_a_name = !name.is_empty() && !name.contains([':', '\0', '.', '%']);
        let named = is_a_name.then(|| parent.get_node_or_null(name)).flatten();
        let (leaving, staying) = match named {
            Some(node) if node.is_queued_for_deletion() => (Some(node), None),
            node => (None, node),
        };
        let is_the_same = |node: &&Gd<Node>| hint.is_none_or(|it| it.instance == instance_of(node));
        if let Some(node) = staying.as_ref().filter(is_the_same) {
            return Some(node.clone());
        }

        let children = self.children_of(parent);
        let peers_of = |kind| children.groups.get(&(kind, false));
        let by_hint = || {
            let Hint { kind, place, peers, .. } = hint?;
            peers_of(kind).filter(|it| it.len() == peers)?.get(place)
        };
        // The newest of their kind replace those that are queued for deletion.
        let by_leaving = || {
            let (group, place) = *children.places.get(&leaving.as_ref()?.to_core())?;
            peers_of(group.0)?.iter().rev().nth(children.groups[&group].len() - 1 - place)
        };
        let may_stand_in = |node: &&Gd<Node>| {
            let step = (above.to_owned(), node.get_name().to_string(), instance_of(node));
            may_be_renamed(name, &step.1) && !self.saved_steps.borrow().contains(&step)
        };
        let candidates = by_hint().into_iter().chain(by_leaving()).chain(&staying);
        candidates.into_iter().find(may_stand_in).cloned()
    }

    /// Two survivors that were saved as `Guard2` and `Guard3` are spawned again as `Guard` and `Guard2`.
    fn renumbered(
        &self,
        parent: &Gd<Node>,
        above: &str,
        name: &str,
        hint: Hint,
    ) -> Option<Gd<Node>> {
        let stem = numbered(name).0;
        let highest = self.saved_numbers.borrow().get(&(above.into(), stem.into())).copied();
        let children = (highest? > hint.peers).then(|| self.children_of(parent))?;
        let peers = children.groups.get(&(hint.kind, false)).filter(|it| it.len() == hint.peers)?;
        let is_in_turn =
            |place: usize| numbered(&peers[place].get_name().to_string()) == (stem, place + 1);
        peers
            .get(hint.place)
            .filter(|_| is_in_turn(hint.place) && is_in_turn(hint.peers - 1))
            .cloned()
    }

    fn children_of(&self, parent: &Gd<Node>) -> Rc<Children> {
        let list = || {
            let mut children = Children::default();
            for child in parent.get_children().iter_shared() {
                let group = (kind_of(&child), child.is_queued_for_deletion());
                let peers = children.groups.entry(group).or_default();
                children.places.insert(child.to_core(), (group, peers.len()));
                peers.push(child);
            }
            Rc::new(children)
        };
        self.children.borrow_mut().entry(parent.to_core()).or_insert_with(list).clone()
    }
}

/// The path of a node's parent, the node's name, and its hint if the save has one.
type Step<'a> = (&'a str, &'a str, Option<Hint>);

fn steps_of(name: &str) -> impl Iterator<Item = Step<'_>> {
    let [path, hints, _] = parts_of(name);
    let mut hints = hints.split('/');
    path.match_indices('/').map(move |(slash, _)| {
        let name = path[slash + 1..].split('/').next().unwrap_or_default();
        (&path[..slash], name, hints.next().and_then(Hint::parse))
    })
}

fn kind_of(node: &Node) -> u32 {
    let scene = node.get_scene_file_path();
    if scene.is_empty() { node.get_class().hash_u32() } else { scene.hash_u32() }
}

fn instance_of(node: &Gd<Node>) -> u64 {
    if node.get_name().begins_with("@") { node.to_core().0 } else { 0 }
}

/// Whether Godot may have given either name in place of the other: `@Node@7`, or `Guard2` for `Guard`.
fn may_be_renamed(saved: &str, name: &str) -> bool {
    let [(saved_stem, saved_number), (stem, number)] = [saved, name].map(numbered);
    saved.starts_with('@')
        || name.starts_with('@')
        || (saved_stem == stem && (saved_number.min(number) == 1 || saved == name))
}

/// A name's stem and the number after it, which is 1 if there is none.
fn numbered(name: &str) -> (&str, usize) {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    (stem, name[stem.len()..].parse().unwrap_or(1))
}
