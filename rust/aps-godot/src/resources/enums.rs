//! The constants on `APS`.

use aps_core::query::ContextKind as Context;
use aps_core::senses::hearing;
use aps_core::{model, query, scene};

use crate::glue::enums::enumerations;

enumerations! {
    State(model::State) STATE {
        UNDETECTED = model::State::Undetected, "The AI has not noticed the target.";
        SUSPECTED = model::State::Suspected, "The AI has noticed something.";
        DETECTED = model::State::Detected, "The AI knows that the target is there.";
        TRACKED = model::State::Tracked, "The AI has a firm hold on the target.";
        LOST = model::State::Lost, "The AI has just lost the target, and would search.";
        REMEMBERED = model::State::Remembered, "The AI has given up, but not forgotten.";
        EXPIRED = model::State::Expired, "The AI has forgotten the target.";
    }
    Awareness(model::Awareness) AWARENESS {
        UNAWARE = model::Awareness::Unaware, "Every actor is below the suspect threshold.";
        PERIPHERAL = model::Awareness::Peripheral, "An actor is at the suspect threshold.";
        SUSPICIOUS = model::Awareness::Suspicious, "An actor is at the detect threshold.";
        ALERTED = model::Awareness::Alerted, "An actor is at the track threshold.";
        FULLY_AWARE = model::Awareness::FullyAware, "Confidence in an actor is 0.85 or more.";
    }
    Threat(model::Threat) THREAT {
        NONE = model::Threat::None, "An unknown target, a teammate, or a threat score under 0.15.";
        LOW = model::Threat::Low, "A threat score from 0.15.";
        MEDIUM = model::Threat::Medium, "A threat score from 0.35.";
        HIGH = model::Threat::High, "A threat score from 0.6.";
        CRITICAL = model::Threat::Critical, "A threat score from 0.85.";
    }
    LossReason(Option<model::LossReason>) LOSS {
        NONE = None, "The target has not been lost, or has been found again.";
        OCCLUDED = Some(model::LossReason::Occluded), "It went behind something.";
        OUT_OF_RANGE = Some(model::LossReason::OutOfRange), "It left the range, or the side of the view.";
        SOUND_FADED = Some(model::LossReason::SoundFaded), "Its noise stopped.";
        SCENT_LOST = Some(model::LossReason::ScentLost), "Its scent faded.";
        SENSOR_DROPOUT = Some(model::LossReason::SensorDropout), "Darkness, camouflage, or a sense that stopped reading.";
        TARGET_DESTROYED = Some(model::LossReason::TargetDestroyed), "It was freed, disabled or taken out of the tree.";
    }
    Stance(Option<model::Stance>) STANCE {
        AUTO = None, "Ask the actor's get_aps_stance(), if it has one. Otherwise it stands.";
        STANDING = Some(model::Stance::Standing), "Upright: 1.8 m, if it has no collision shapes.";
        CROUCHED = Some(model::Stance::Crouched), "Crouched: 1.1 m, if it has no collision shapes.";
        PRONE = Some(model::Stance::Prone), "Lying down: 0.4 m, if it has no collision shapes.";
    }
    EyeDirection(scene::EyeDirection) EYE {
        ACTOR_ROTATION = scene::EyeDirection::Actor, "The eyes face the APSPerception node's -Z, or its +Z with use_model_front.";
        CONTROL_ROTATION = scene::EyeDirection::Control, "The eyes face control_direction.";
        SOCKET_ROTATION = scene::EyeDirection::Socket, "The eyes face the way that the socket does.";
        BLENDED = scene::EyeDirection::Blended, "The eyes face part way from the node's facing to the socket's.";
        MOVEMENT = scene::EyeDirection::Movement, "The eyes face the way that the actor last moved along its floor. Use it for a body that never turns.";
    }
    SocketAlignment(scene::Axis) ALIGN {
        AUTOMATIC = scene::Axis::Automatic, "For a bone or a rigged model, the way that the rig faces in its rest pose. For any other node, -Z, or +Z with use_model_front.";
        POSITIVE_X = scene::Axis::PositiveX, "The socket's +X points out of the face.";
        NEGATIVE_X = scene::Axis::NegativeX, "The socket's -X points out of the face.";
        POSITIVE_Y = scene::Axis::PositiveY, "The socket's +Y points out of the face.";
        NEGATIVE_Y = scene::Axis::NegativeY, "The socket's -Y points out of the face.";
        POSITIVE_Z = scene::Axis::PositiveZ, "The socket's +Z points out of the face.";
        NEGATIVE_Z = scene::Axis::NegativeZ, "The socket's -Z points out of the face.";
    }
    SoundCategory(hearing::SoundCategory) SOUND {
        ENEMY = hearing::SoundCategory::Enemy, "A sound that an enemy would make.";
        FRIENDLY = hearing::SoundCategory::Friendly, "A sound that a friend would make. By default, AIs ignore it.";
        ANIMAL = hearing::SoundCategory::Animal, "A sound that an animal would make.";
        ENVIRONMENT = hearing::SoundCategory::Environment, "A sound of the level itself, or of an object.";
        CUSTOM = hearing::SoundCategory::Custom, "A category for your own use.";
    }
    AlertLevel(hearing::AlertLevel) ALERT {
        WHISPER = hearing::AlertLevel::Whisper, "Barely a sound. It reads at most quiet_max_confidence.";
        NORMAL = hearing::AlertLevel::Normal, "An everyday sound. It reads at most quiet_max_confidence.";
        LOUD = hearing::AlertLevel::Loud, "A sound that can give its maker away.";
        EXPLOSIVE = hearing::AlertLevel::Explosive, "The most alarming kind of sound.";
    }
    ContactType(model::ContactType) CONTACT {
        BUMP = model::ContactType::Bump, "One walked into the other.";
        COLLISION = model::ContactType::Collision, "A rigid body struck. It outranks a bump.";
        GRAB = model::ContactType::Grab, "A hold or an overlap. It outranks a collision.";
        EXPLOSION = model::ContactType::Explosion, "A blast. It outranks every other contact.";
    }
    VolumeShape(scene::VolumeShape) SHAPE {
        SPHERE = scene::VolumeShape::Sphere, "An APSEnvironment of its radius.";
        BOX = scene::VolumeShape::Box, "An APSEnvironment of its size.";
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
    Blocker(Option<model::Blocker>) BLOCKER {
        NONE = None, "Nothing stopped the sense.";
        NO_SENSE = Some(model::Blocker::NoSense), "The profile lacks this sense.";
        NOT_A_TARGET = Some(model::Blocker::NotATarget), "The node has no enabled APSTarget, and is not registered.";
        SELF = Some(model::Blocker::Myself), "The target is the AI's own actor.";
        OTHER_WORLD = Some(model::Blocker::OtherWorld), "The target is in another World3D.";
        OWN_TEAM = Some(model::Blocker::OwnTeam), "The target is on the AI's team.";
        IGNORED = Some(model::Blocker::Ignored), "The AI was told to ignore the target.";
        DISABLED = Some(model::Blocker::Disabled), "The APSPerception is not enabled.";
        NOT_YET_SENSED = Some(model::Blocker::NotYetSensed), "The sense has not run since the target came near.";
        NO_STIMULUS = Some(model::Blocker::NoStimulus), "The sense waits for an event, and has had none.";
        CAMOUFLAGED = Some(model::Blocker::Camouflaged), "The target's visibility multiplier hides it.";
        OUT_OF_RANGE = Some(model::Blocker::OutOfRange), "The target is too far away.";
        OUTSIDE_CONE = Some(model::Blocker::OutsideCone), "The target is outside the field of view.";
        OCCLUDED = Some(model::Blocker::Occluded), "Something is in the way.";
        TOO_LITTLE_SHOWS = Some(model::Blocker::TooLittleShows), "The target shows less than the least exposure, or too few points for its stance.";
        TOO_DARK = Some(model::Blocker::TooDark), "There is too little light on the target.";
        TOO_SLOW = Some(model::Blocker::TooSlow), "The target moves too slowly.";
        WEATHER = Some(model::Blocker::Weather), "The weather hides the target.";
        DULLED = Some(model::Blocker::Dulled), "The sense counts for too little, through its weight, pain or poor health.";
        UPWIND = Some(model::Blocker::Upwind), "The wind carries the target's scent away.";
    }
}
