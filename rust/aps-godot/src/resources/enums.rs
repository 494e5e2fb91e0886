//! The constants on `APS`.

use aps_core::query::ContextKind as Context;
use aps_core::senses::hearing;
use aps_core::{guard, model, query, scene, squad};

use crate::glue::enums::enumerations;

enumerations! {
    State(model::State) STATE {
        UNDETECTED = model::State::Undetected, "The AI has not noticed the target.";
        SUSPECTED = model::State::Suspected, "The AI has noticed something.";
        DETECTED = model::State::Detected, "The AI knows that the target is there.";
        TRACKED = model::State::Tracked, "The AI is sure of the target, and is tracking it.";
        LOST = model::State::Lost, "The AI has just lost the target, and would search.";
        REMEMBERED = model::State::Remembered, "The AI has given up on the target, but still remembers it.";
        EXPIRED = model::State::Expired, "The AI has forgotten the target.";
    }
    Awareness(model::Awareness) AWARENESS {
        UNAWARE = model::Awareness::Unaware, "Confidence in every actor is below the suspect threshold.";
        PERIPHERAL = model::Awareness::Peripheral, "Confidence in an actor has reached the suspect threshold.";
        SUSPICIOUS = model::Awareness::Suspicious, "Confidence in an actor has reached the detect threshold.";
        ALERTED = model::Awareness::Alerted, "Confidence in an actor has reached the track threshold.";
        FULLY_AWARE = model::Awareness::FullyAware, "Confidence in an actor is 0.85 or more.";
    }
    Threat(model::Threat) THREAT {
        NONE = model::Threat::None, "An unknown target, a teammate, or a threat score under 0.15.";
        LOW = model::Threat::Low, "A threat score from 0.15 to under 0.35.";
        MEDIUM = model::Threat::Medium, "A threat score from 0.35 to under 0.6.";
        HIGH = model::Threat::High, "A threat score from 0.6 to under 0.85.";
        CRITICAL = model::Threat::Critical, "A threat score of 0.85 or more.";
    }
    LossReason(Option<model::LossReason>) LOSS {
        NONE = None, "The target has not been lost, or has been found again.";
        OCCLUDED = Some(model::LossReason::Occluded), "The target went behind something.";
        OUT_OF_RANGE = Some(model::LossReason::OutOfRange), "The target left the sense's range, or the field of view.";
        SOUND_FADED = Some(model::LossReason::SoundFaded), "The target stopped making noise.";
        SCENT_LOST = Some(model::LossReason::ScentLost), "The target's scent faded.";
        SENSOR_DROPOUT = Some(model::LossReason::SensorDropout), "The target was lost to darkness, camouflage, or a sense that stopped reading.";
        TARGET_DESTROYED = Some(model::LossReason::TargetDestroyed), "The target was freed, disabled or removed from the tree.";
    }
    Stance(Option<model::Stance>) STANCE {
        AUTO = None, "Call the actor's get_aps_stance(), if it has that method. Otherwise the actor is standing.";
        STANDING = Some(model::Stance::Standing), "The actor is standing. In 3D with no collision shapes, it is 1.8 m high.";
        CROUCHED = Some(model::Stance::Crouched), "The actor is crouched. In 3D with no collision shapes, it is 1.1 m high.";
        PRONE = Some(model::Stance::Prone), "The actor is lying down. In 3D with no collision shapes, it is 0.4 m high.";
    }
    EyeDirection(scene::EyeDirection) EYE {
        ACTOR_ROTATION = scene::EyeDirection::Actor, "The eyes face the APSPerception node's -Z, or its +Z with use_model_front. In 2D, they face its +X.";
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
        WHISPER = hearing::AlertLevel::Whisper, "A very quiet sound. Its reading is at most quiet_max_confidence.";
        NORMAL = hearing::AlertLevel::Normal, "An everyday sound. Its reading is at most quiet_max_confidence.";
        LOUD = hearing::AlertLevel::Loud, "A loud sound, which can get its source detected.";
        EXPLOSIVE = hearing::AlertLevel::Explosive, "The most alarming kind of sound.";
    }
    ContactType(model::ContactType) CONTACT {
        BUMP = model::ContactType::Bump, "One actor walked into another.";
        COLLISION = model::ContactType::Collision, "A hit by a rigid body. It has priority over a bump.";
        GRAB = model::ContactType::Grab, "A grab or an overlap. It has priority over a collision.";
        EXPLOSION = model::ContactType::Explosion, "An explosion. It has priority over every other contact.";
    }
    VolumeShape(scene::VolumeShape) SHAPE {
        SPHERE = scene::VolumeShape::Sphere, "The APSEnvironment is a sphere, set by its radius.";
        BOX = scene::VolumeShape::Box, "The APSEnvironment is a box, set by its size.";
    }
    QueryStatus(query::Status) QUERY {
        PENDING = query::Status::Pending, "The query is waiting or running.";
        READY = query::Status::Ready, "At least one candidate passed the tests.";
        NO_RESULT = query::Status::NoResult, "No candidate passed the tests, or a context had no position.";
        AREA_NOT_READY = query::Status::AreaNotReady, "The navmesh that the query needs is missing or not ready.";
        INVALID = query::Status::Invalid, "The query could not run, was cancelled, or has an unknown id.";
    }
    RunMode(query::RunMode) RUN {
        SINGLE_BEST = query::RunMode::SingleBest, "Return the best candidate that passed the tests.";
        RANDOM_OF_TOP_PERCENT = query::RunMode::RandomOfTopPercent, "Return one candidate that passed the tests, at random from the best top_percent.";
        ALL_MATCHING = query::RunMode::AllMatching, "Return up to max_results candidates that passed the tests, best first.";
    }
    ContextKind(Context) CONTEXT {
        QUERIER = Context::Querier, "Where the querier is.";
        PERCEIVED_TARGET = Context::PerceivedTarget, "The last known position of the querier's attention target.";
        BLACKBOARD_VECTOR = Context::BlackboardVector, "The Vector3 or Vector2 in the blackboard entry named by key.";
        BLACKBOARD_OBJECT = Context::BlackboardObject, "Where the node in the blackboard entry named by key is.";
        EXPLICIT_POSITION = Context::ExplicitPosition, "The positions that the game passes to set_context or submit_query.";
        GROUP = Context::Group, "Where each node in the group named by key is.";
        KNOWN_TARGETS = Context::KnownTargets, "The last known position of each target that the querier knows.";
        ALLIES = Context::Allies, "Where the querier's nearest 32 squad or team mates are, and the positions that they have claimed. With none, tests against it pass.";
        PLACES = Context::Places, "Each place that the querier believes in whose tag is key. With none, tests against it pass.";
    }
    Purpose(query::Purpose) PURPOSE {
        FILTER_ONLY = query::Purpose::FilterOnly, "Discard a candidate whose raw score is 0.";
        SCORE_ONLY = query::Purpose::ScoreOnly, "Add to the score, and discard nothing.";
        FILTER_AND_SCORE = query::Purpose::FilterAndScore, "Discard a candidate whose raw score is 0, and add to the score of the other candidates.";
    }
    Combine(query::Combine) COMBINE {
        MIN = query::Combine::Min, "The worst score against any of the context's positions. Use it to hide from every position.";
        MAX = query::Combine::Max, "The best score against any of the context's positions. Use it to hide from at least one position.";
        AVERAGE = query::Combine::Average, "The mean of the scores against the context's positions.";
    }
    Preference(query::Preference) PREFER {
        BAND = query::Preference::Anywhere, "The whole band scores 1.";
        NEARER = query::Preference::Nearer, "The near edge of the band scores 1, and the far edge 0.";
        FARTHER = query::Preference::Farther, "The far edge of the band scores 1, and the near edge 0.";
    }
    CoverQuality(query::CoverQuality) COVER {
        LOW = query::CoverQuality::Low, "Cover that hides a crouched actor.";
        HIGH = query::CoverQuality::High, "Cover that hides a standing actor.";
    }
    Relation(model::Relation) RELATION {
        HOSTILE = model::Relation::Hostile, "The AI perceives the actor, and can suspect and detect it. This is the default between teams.";
        NEUTRAL = model::Relation::Neutral, "The AI sees and hears the actor, which stays Undetected.";
        FRIENDLY = model::Relation::Friendly, "The actor is as one of the AI's own team.";
    }
    SquadAlert(squad::Alert) SQUAD {
        CALM = squad::Alert::Calm, "No member has a target, a noise or new evidence on its mind.";
        SUSPICIOUS = squad::Alert::Suspicious, "A member has noticed something, and no call about a hostile has got through.";
        ALARMED = squad::Alert::Alarmed, "The squad has been told of a hostile, and has not lost it.";
        SEARCHING = squad::Alert::Searching, "The squad's search is running. With no search, a member has just lost a hostile that the squad was told of.";
    }
    Task(guard::Task) TASK {
        PATROL = guard::Task::Patrol, "The guard walks its route, roams, or keeps its post.";
        NOTICE = guard::Task::Notice, "The guard has stopped to look toward something.";
        INVESTIGATE = guard::Task::Investigate, "The guard walks over to a place, and looks about there.";
        CHASE = guard::Task::Chase, "The guard runs after a hostile.";
        SEARCH = guard::Task::Search, "The guard searches for a hostile that it has lost, or for a body's killer.";
        HELD = guard::Task::Held, "The game has called hold(), and has the body until resume().";
    }
    Blocker(Option<model::Blocker>) BLOCKER {
        NONE = None, "Nothing stopped the sense.";
        NO_SENSE = Some(model::Blocker::NoSense), "The profile lacks this sense.";
        NOT_A_TARGET = Some(model::Blocker::NotATarget), "The node has no enabled APSTarget, and is not registered.";
        SELF = Some(model::Blocker::Myself), "The target is the AI's own actor.";
        OTHER_WORLD = Some(model::Blocker::OtherWorld), "The target is in another World3D or World2D.";
        OWN_TEAM = Some(model::Blocker::OwnTeam), "The target is on the AI's team, or is friendly to the AI.";
        IGNORED = Some(model::Blocker::Ignored), "The AI was told to ignore the target.";
        DISABLED = Some(model::Blocker::Disabled), "The APSPerception is not enabled.";
        NOT_YET_SENSED = Some(model::Blocker::NotYetSensed), "The sense has not run since the target came near.";
        NO_STIMULUS = Some(model::Blocker::NoStimulus), "The sense waits for an event, and has had none.";
        CAMOUFLAGED = Some(model::Blocker::Camouflaged), "The target's visibility multiplier hides it.";
        OUT_OF_RANGE = Some(model::Blocker::OutOfRange), "The target is too far away.";
        OUTSIDE_CONE = Some(model::Blocker::OutsideCone), "The target is outside the field of view.";
        OCCLUDED = Some(model::Blocker::Occluded), "Something is between the AI and the target.";
        TOO_LITTLE_SHOWS = Some(model::Blocker::TooLittleShows), "The target's exposure is under min_exposure_to_register, or too few points are visible for its stance.";
        TOO_DARK = Some(model::Blocker::TooDark), "There is too little light on the target.";
        TOO_SLOW = Some(model::Blocker::TooSlow), "The target moves too slowly.";
        WEATHER = Some(model::Blocker::Weather), "The weather hides the target.";
        DULLED = Some(model::Blocker::Dulled), "The sense is too weak, because of its weight, pain or poor health.";
        UPWIND = Some(model::Blocker::Upwind), "The wind carries the target's scent away.";
    }
}
