//! The saved form of claims.

use serde::{Deserialize, Serialize};

use crate::SpaceId;
use crate::query::{Claim, ClaimKind};
use crate::save::field::*;

choices! {
    SavedClaimKind for ClaimKind { Cover, Slot }
}

records! {
    SavedClaim for Claim {
        holder: Object,
        kind: SavedClaimKind,
        position: Vector,
        object: Option<Object>,
        seconds_left: Amount,
    }
}

/// A world has no lasting name, so a claim's is wherever its holder is now.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct SavedHeldClaim(SavedClaim);

impl Field<(SpaceId, Claim)> for SavedHeldClaim {
    fn capture((_, claim): &(SpaceId, Claim), saving: &mut Saving) -> Self {
        Self(Field::capture(claim, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<(SpaceId, Claim), Fault> {
        Ok((self.0.holder.space(loading)?, self.0.restore(loading)?))
    }
}
