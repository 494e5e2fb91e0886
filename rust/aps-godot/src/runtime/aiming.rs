//! Tells the core where each AI's eyes and ears are.

use aps_core::{AiKey, EyeMount, Pose};

use super::{Perceiver, Runtime};
use crate::glue::convert::ToCore;
use crate::glue::input::{Checked, Complaint};
use crate::glue::node_slot::NodeSlot;
use crate::level::actors::placement;
use crate::level::shapes::Ruler;
use crate::level::socket::{SocketReader, check_in_tree, read_mount};
use crate::level::{is_present, present};

/// What an AI's eyes hang on.
#[derive(Default)]
pub(super) struct Mount {
    is_adrift: bool,
    socket: NodeSlot,
    uses_model_front: bool,
    reader: SocketReader,
    bad_socket: Complaint,
    bad_pose: Complaint,
}

impl Mount {
    pub fn configure(&mut self, is_adrift: bool, socket: NodeSlot, uses_model_front: bool) {
        if (self.socket.0, self.uses_model_front) != (socket.0, uses_model_front) {
            self.reader = SocketReader::default();
        }
        (self.is_adrift, self.socket, self.uses_model_front) =
            (is_adrift, socket, uses_model_front);
    }
}

impl Runtime {
    pub fn view_point(&mut self, key: AiKey) -> Checked<Pose> {
        let (Some(perceiver), Some(ai)) = (self.perceivers.get_mut(key), self.world.ai(key)) else {
            return Ok(Pose::default());
        };
        check_in_tree(&perceiver.node)?;
        let mount = perceiver.read_mount(&mut self.ruler)?;
        Ok(ai.view_point(&perceiver.settings.eyes, &mount))
    }

    /// Says where each AI is, so that sounds can find it.
    pub(super) fn place_listeners(&mut self) {
        for (key, perceiver) in self.perceivers.iter().filter(|(_, it)| is_present(&it.node)) {
            let Perceiver { node, actor, mount, .. } = perceiver;
            let anchor = placement(node, actor, mount.is_adrift).origin;
            if let Some(ai) = self.world.ai_mut(key).filter(|_| anchor.is_finite()) {
                ai.place(anchor.to_core());
            }
        }
    }

    /// Aims the eyes that are due, and those that need it on every tick.
    pub(super) fn aim_eyes(&mut self) {
        let mut riders = Vec::new();
        for &key in self.due.iter().chain(&self.census.turning) {
            let (Some(perceiver), Some(ai)) =
                (self.perceivers.get_mut(key), self.world.ai_mut(key).filter(|ai| ai.is_awake()))
            else {
                continue;
            };
            let mount = perceiver.read_mount(&mut self.ruler);
            let path = || perceiver.node.get_path().to_string();
            match perceiver.mount.bad_pose.check(path, mount) {
                Some(mount) if perceiver.settings.eyes.follow_movement() => {
                    riders.push((key, ai.actor(), mount))
                }
                Some(mount) => ai.aim(&perceiver.settings.eyes, &mount),
                None => {}
            }
        }
        for (key, actor, mount) in riders {
            let mount = EyeMount { floor: self.floor_under(actor, mount.origin), ..mount };
            if let (Some(perceiver), Some(ai)) = (self.perceivers.get(key), self.world.ai_mut(key))
            {
                ai.aim(&perceiver.settings.eyes, &mount);
            }
        }
    }
}

impl Perceiver {
    fn read_mount(&mut self, ruler: &mut Ruler) -> Checked<EyeMount> {
        let Mount { is_adrift, socket, reader, bad_socket, .. } = &mut self.mount;
        read_mount(&self.node, &self.actor, *is_adrift, &self.settings.eyes, ruler, |front| {
            let socket = present(socket.0?)?;
            let socket = reader.read(&socket, &self.settings.socket_bone, front);
            bad_socket.check(|| "APSPerception.eye_socket_name".into(), socket)
        })
    }
}
