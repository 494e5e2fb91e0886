//! Finds the head, chest, pelvis and shoulders among a skeleton's bones, by name.

use heck::ToSnakeCase;

use super::BodyPart;

/// What common rigs call each part, best first, in lower case and without separators.
fn spellings(part: BodyPart) -> Vec<String> {
    // An upper arm starts at the shoulder. A "shoulder" or collar bone mostly starts at the spine.
    let limbs = |side: &str| {
        let initial = &side[..1];
        let forms = |limb| {
            [
                format!("{side}{limb}"),
                format!("{initial}{limb}"),
                format!("{limb}{initial}"),
                format!("{limb}{side}"),
            ]
        };
        ["upperarm", "arm", "shldr", "shoulder", "clavicle"].into_iter().flat_map(forms).collect()
    };
    let words = |list: &str| list.split(' ').map(String::from).collect();
    match part {
        BodyPart::Head => words("head head1 spine006"),
        BodyPart::Chest => {
            words("chest upperchest spine2 spine03 spine003 spine1 spine02 torso spine")
        }
        BodyPart::Pelvis => words("hips pelvis hip spine"),
        BodyPart::LeftShoulder => limbs("left"),
        BodyPart::RightShoulder => limbs("right"),
    }
}

/// The bone of a skeleton for each humanoid body part.
#[derive(Clone, Copy, Debug, Default)]
pub struct Humanoid([Option<usize>; BodyPart::ALL.len()]);

impl Humanoid {
    /// Matches whole words at the end of a name, so that any prefix is accepted: `mixamorig:Head`,
    /// `Bip01 Head` and `J_Bip_C_Head` are heads, and `Forehead` is not.
    pub fn from_names(names: impl Iterator<Item = String>) -> Self {
        let names: Vec<_> = names.map(|name| name.to_snake_case()).collect();
        let find = |spelling: &String| {
            let matches = names.iter().enumerate();
            let matches =
                matches.filter_map(|(bone, name)| Some((words_before(spelling, name)?, bone)));
            matches.min().map(|(_, bone)| bone)
        };
        Self(BodyPart::ALL.map(|part| spellings(part).iter().find_map(find)))
    }

    /// The index of a part's bone.
    pub fn bone(&self, part: BodyPart) -> Option<usize> {
        self.0[part as usize]
    }
}

/// How many words of a name in snake case come before `spelling`, if the name ends with it.
fn words_before(spelling: &str, name: &str) -> Option<usize> {
    let (mut rest, mut words) = (spelling, name.rsplit('_'));
    while !rest.is_empty() {
        rest = rest.strip_suffix(words.next()?)?;
    }
    Some(words.count())
}
