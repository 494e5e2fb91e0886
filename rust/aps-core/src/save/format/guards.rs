//! The saved form of guards.

use crate::base::limits;
use crate::guard::{Dealt, GuardState, Lead, LeadKind, Line, MOST_DEALT, Task};
use crate::model::saved::*;

records! {
    SavedGuard for GuardState {
        task: SavedTask,
        settling: (Amount, Amount),
        timer: Amount,
        stood: Option<Amount>,
        home: Option<(Vector, Vector)>,
        post: Option<Count>,
        is_returning: Flag,
        lead: Option<SavedLead>,
        found: Option<SavedLead>,
        dealt: SavedList<SavedDealt, MOST_DEALT>,
        evidence: SavedList<Object, { limits::EVIDENCE }>,
        quarry: Option<Object>,
        has_reached: Flag,
        has_searched: Flag,
        wary_for: Amount,
        said: SavedList<(SavedLine, Amount)>,
        ground: SavedList<(Vector, Amount)>,
        roaming_to: Option<Vector>,
        errand: Option<Vector>,
    }
    SavedLead for Lead { kind: SavedLeadKind, position: Vector, heard_from: Option<Vector>, actor: Option<Object>, age: Amount }
    SavedDealt for Dealt { position: Vector, age: Amount, ignored_for: Amount }
}

choices! {
    SavedTask for Task { Patrol, Notice, Investigate, Chase, Search, Held }
    SavedLeadKind for LeadKind { Noise, Glimpse, Trail, Clue, Body, Foe, Order }
    SavedLine for Line { Noticed, Investigating, Nothing, Spotted, Lost, Evidence, GaveUp }
}
