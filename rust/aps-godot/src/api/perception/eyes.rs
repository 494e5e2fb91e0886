//! Where an AI's eyes are, in play and in the editor.

use aps_core::Pose;
use godot::prelude::*;

use super::APSPerception;
use crate::glue::convert::ToEngine;
use crate::glue::input::{Checked, answer};
use crate::level::actors::{actor_for, is_adrift};
use crate::level::is_present;
use crate::level::shapes::Ruler;
use crate::level::socket::{SocketReader, check_in_tree, read_mount};
use crate::runtime;

#[godot_api(secondary)]
impl APSPerception {
    /// Where the eyes are now. They face its -Z, as far as the turn rate has let them turn.
    #[func]
    fn get_eye_view_point(&self) -> Transform3D {
        const CALL: &str = "APSPerception.get_eye_view_point";
        if runtime::is_editor() {
            return answer(CALL, || Ok(self.eyes_as_edited()?.to_engine()));
        }
        self.act(CALL, |runtime, key| Ok(runtime.view_point(key)?.to_engine()))
    }
}

impl APSPerception {
    /// Reads everything anew, since an edit can change what a game takes to be settled. A bone's
    /// name may be half typed, so a wrong one is no error yet.
    fn eyes_as_edited(&self) -> Checked<Pose> {
        let node = self.to_gd().upcast();
        check_in_tree(&node)?;
        let actor = actor_for(&node, self.actor.get());
        let eyes = &self.settings.eyes;
        let socket = |front| {
            let socket = self.eye_socket.get().filter(is_present)?;
            SocketReader::default().read(&socket, &self.settings.socket_bone, front).ok()
        };
        let ruler = &mut Ruler::default();
        let mount = read_mount(&node, &actor, is_adrift(&node, &actor), eyes, ruler, socket)?;
        Ok(eyes.aim(&mount, None))
    }
}
