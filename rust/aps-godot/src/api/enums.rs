//! The constants on `APS`.

use aps_core::query::ContextKind as Context;
use aps_core::{self as core, query};

use crate::glue::enums::enumerations;

enumerations! {
    State(core::State) STATE {
        UNDETECTED = core::State::Undetected, "The AI has not noticed the target.";
        SUSPECTED = core::State::Suspected, "The AI has noticed something.";
        DETECTED = core::State::Detected, "The AI knows that the target is there.";
        TRACKED = core::State::Tracked, "The AI has a firm hold on the target.";
        LOST = core::State::Lost, "The AI has just lost the target, and would search.";
        REMEMBERED = core::State::Remembered, "The AI has given up, but not forgotten.";
        EXPIRED = core::State::Expired, "The AI has forgotten the target.";
    }
    Awareness(core::Awareness) AWARENESS {
        UNAWARE = core::Awareness::Unaware, "Every actor is below the suspect threshold.";
        PERIPHERAL = core::Awareness::Peripheral, "An actor is at the suspect threshold.";
        SUSPICIOUS = core::Awareness::Suspicious, "An actor is at the detect threshold.";
        ALERTED = core::Awareness::Alerted, "An actor is at the track threshold.";
        FULLY_AWARE = core::Awareness::FullyAware, "Confidence in an actor is 0.85 or more.";
    }
    Threat(core::Threat) THREAT {
        NONE = core::Threat::None, "An unknown target, a teammate, or a threat score under 0.15.";
        LOW = core::Threat::Low, "A threat score from 0.15.";
        MEDIUM = core::Threat::Medium, "A threat score from 0.35.";
        HIGH = core::Threat::High, "A threat score from 0.6.";
        CRITICAL = core::Threat::Critical, "A threat score from 0.85.";
    }
    LossReason(Option<core::LossReason>) LOSS {
        NONE = None, "The target has not been lost, or has been found again.";
        OCCLUDED = Some(core::LossReason::Occluded), "It went behind something.";
        OUT_OF_RANGE = Some(core::LossReason::OutOfRange), "It left the range, or the side of the view.";
        SOUND_FADED = Some(core::LossReason::SoundFaded), "Its noise stopped.";
        SCENT_LOST = Some(core::LossReason::ScentLost), "Its scent faded.";
        SENSOR_DROPOUT = Some(core::LossReason::SensorDropout), "Darkness, camouflage, or a sense that stopped reading.";
        TARGET_DESTROYED = Some(core::LossReason::TargetDestroyed), "It was freed, disabled or taken out of the tree.";
    }
    Stance(Option<core::Stance>) STANCE {
        AUTO = None, "Ask the actor's get_aps_stance(), if it has one. Otherwise it stands.";
        STANDING = Some(core::Stance::Standing), "Upright: 1.8 m, if it has no collision shapes.";
        CROUCHED = Some(core::Stance::Crouched), "Crouched: 1.1 m, if it has no collision shapes.";
        PRONE = Some(core::Stance::Prone), "Lying down: 0.4 m, if it has no collision shapes.";
    }
    EyeDirection(core::EyeDirection) EYE {
        ACTOR_ROTATION = core::EyeDirection::Actor, "The eyes face the APSPerception node's -Z, or its +Z with use_model_front.";
        CONTROL_ROTATION = core::EyeDirection::Control, "The eyes face control_direction.";
        SOCKET_ROTATION = core::EyeDirection::Socket, "The eyes face the way that the socket does.";
        BLENDED = core::EyeDirection::Blended, "The eyes face part way from the node's facing to the socket's.";
        MOVEMENT = core::EyeDirection::Movement, "The eyes face the way that the actor last moved along its floor. Use it for a body that never turns.";
    }
    SocketAlignment(core::Axis) ALIGN {
        AUTOMATIC = core::Axis::Automatic, "For a bone or a rigged model, the way that the rig faces in its rest pose. For any other node, -Z, or +Z with use_model_front.";
        POSITIVE_X = core::Axis::PositiveX, "The socket's +X points out of the face.";
        NEGATIVE_X = core::Axis::NegativeX, "The socket's -X points out of the face.";
        POSITIVE_Y = core::Axis::PositiveY, "The socket's +Y points out of the face.";
        NEGATIVE_Y = core::Axis::NegativeY, "The socket's -Y points out of the face.";
        POSITIVE_Z = core::Axis::PositiveZ, "The socket's +Z points out of the face.";
        NEGATIVE_Z = core::Axis::NegativeZ, "The socket's -Z points out of the face.";
    }
    SoundCategory(core::SoundCategory) SOUND {
        ENEMY = core::SoundCategory::Enemy, "A sound that an enemy would make.";
        FRIENDLY = core::SoundCategory::Friendly, "A sound that a friend would make. By default, AIs ignore it.";
        ANIMAL = core::SoundCategory::Animal, "A sound that an animal would make.";
        ENVIRONMENT = core::SoundCategory::Environment, "A sound of the level itself, or of an object.";
        CUSTOM = core::SoundCategory::Custom, "A category for your own use.";
    }
    AlertLevel(core::AlertLevel) ALERT {
        WHISPER = core::AlertLevel::Whisper, "Barely a sound. It reads at most quiet_max_confidence.";
        NORMAL = core::AlertLevel::Normal, "An everyday sound. It reads at most quiet_max_confidence.";
        LOUD = core::AlertLevel::Loud, "A sound that can give its maker away.";
        EXPLOSIVE = core::AlertLevel::Explosive, "The most alarming kind of sound.";
    }
    ContactType(core::ContactType) CONTACT {
        BUMP = core::ContactType::Bump, "One walked into the other.";
        COLLISION = core::ContactType::Collision, "A rigid body struck. It outranks a bump.";
        GRAB = core::ContactType::Grab, "A hold or an overlap. It outranks a collision.";
        EXPLOSION = core::ContactType::Explosion, "A blast. It outranks every other contact.";
    }
    VolumeShape(core::VolumeShape) SHAPE {
        SPHERE = core::VolumeShape::Sphere, "An APSEnvironment of its radius.";
        BOX = core::VolumeShape::Box, "An APSEnvironment of its size.";
    }
    QueryStatus(query::Status) QUERY {
        PENDING = query::Status::Pending, "The query is waiting or running.";
        READY = query::Status::Ready, "At least one candidate survived.";
        NO_RESULT = query::Status::NoResult, "No candidate survived, or a context had no position.";
        AREA_NOT_READY = query::Status::AreaNotReady, "The navmesh that it needs is not there.";
        INVALID = query::Status::Invalid, "It could not be run, was cancelled, or is not known.";
    }
    RunMode(query::RunMode) RUN {
        SINGLE_BEST = query::RunMode::SingleBest, "Return the best survivor.";
        RANDOM_OF_TOP_PERCENT = query::RunMode::RandomOfTopPercent, "Return one survivor, at random from the best top_percent.";
        ALL_MATCHING = query::RunMode::AllMatching, "Return up to max_results survivors, best first.";
    }
    ContextKind(Context) CONTEXT {
        QUERIER = Context::Querier, "Where the querier is.";
        PERCEIVED_TARGET = Context::PerceivedTarget, "The last known position of the querier's attention target.";
        BLACKBOARD_VECTOR = Context::BlackboardVector, "The Vector3 in the blackboard entry named by key.";
        BLACKBOARD_OBJECT = Context::BlackboardObject, "Where the Node3D in the blackboard entry named by key is.";
        EXPLICIT_POSITION = Context::ExplicitPosition, "What the game gives with set_context or submit_query.";
        GROUP = Context::Group, "Where each Node3D in the group named by key is.";
        KNOWN_TARGETS = Context::KnownTargets, "The last known position of each target that the querier knows.";
    }
    Purpose(query::Purpose) PURPOSE {
        FILTER_ONLY = query::Purpose::FilterOnly, "Discard a candidate whose raw score is 0.";
        SCORE_ONLY = query::Purpose::ScoreOnly, "Add to the score, and discard nothing.";
        FILTER_AND_SCORE = query::Purpose::FilterAndScore, "Do both.";
    }
    Combine(query::Combine) COMBINE {
        MIN = query::Combine::Min, "The worst score against any position: hidden from all of them.";
        MAX = query::Combine::Max, "The best score against any position: hidden from at least one.";
        AVERAGE = query::Combine::Average, "The mean of the scores.";
    }
    Preference(query::Preference) PREFER {
        BAND = query::Preference::Anywhere, "The whole band scores 1.";
        NEARER = query::Preference::Nearer, "The near edge scores 1, and the far edge 0.";
        FARTHER = query::Preference::Farther, "The far edge scores 1, and the near edge 0.";
    }
    CoverQuality(query::CoverQuality) COVER {
        LOW = query::CoverQuality::Low, "It hides someone crouched.";
        HIGH = query::CoverQuality::High, "It hides someone standing.";
    }
    Blocker(Option<core::Blocker>) BLOCKER {
        NONE = None, "Nothing stopped the sense.";
        NO_SENSE = Some(core::Blocker::NoSense), "The profile lacks this sense.";
        NOT_A_TARGET = Some(core::Blocker::NotATarget), "The node has no enabled APSTarget, and is not registered.";
        SELF = Some(core::Blocker::Myself), "The target is the AI's own actor.";
        OTHER_WORLD = Some(core::Blocker::OtherWorld), "The target is in another World3D.";
        OWN_TEAM = Some(core::Blocker::OwnTeam), "The target is on the AI's team.";
        IGNORED = Some(core::Blocker::Ignored), "The AI was told to ignore the target.";
        DISABLED = Some(core::Blocker::Disabled), "The APSPerception is not enabled.";
        NOT_YET_SENSED = Some(core::Blocker::NotYetSensed), "The sense has not run since the target came near.";
        NO_STIMULUS = Some(core::Blocker::NoStimulus), "The sense waits for an event, and has had none.";
        CAMOUFLAGED = Some(core::Blocker::Camouflaged), "The target's visibility multiplier hides it.";
        OUT_OF_RANGE = Some(core::Blocker::OutOfRange), "The target is too far away.";
        OUTSIDE_CONE = Some(core::Blocker::OutsideCone), "The target is outside the field of view.";
        OCCLUDED = Some(core::Blocker::Occluded), "Something is in the way.";
        TOO_LITTLE_SHOWS = Some(core::Blocker::TooLittleShows), "The target shows less than the least exposure, or too few points for its stance.";
        TOO_DARK = Some(core::Blocker::TooDark), "There is too little light on the target.";
        TOO_SLOW = Some(core::Blocker::TooSlow), "The target moves too slowly.";
        WEATHER = Some(core::Blocker::Weather), "The weather hides the target.";
        DULLED = Some(core::Blocker::Dulled), "The sense counts for too little, through its weight, pain or poor health.";
        UPWIND = Some(core::Blocker::Upwind), "The wind carries the target's scent away.";
    }
}
