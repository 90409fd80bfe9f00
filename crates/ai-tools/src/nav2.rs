//! Four nodes of the ROS 2 navigation stack, Nav2, written from its documentation. They are
//! [custom nodes](CustomNode) like any game's, and use nothing but `ai-bt`'s public API.

use std::time::Duration;

use ai_bt::{
    CustomNode, Keep,
    Status::{Failure, Running, Success},
};

/// All four, for [`TreeFile::parse_with`](ai_bt::TreeFile::parse_with).
pub fn all() -> [CustomNode; 4] {
    [pipeline_sequence(), recovery_node(), round_robin(), rate_controller()]
}

/// A sequence that also ticks all the children before the furthest that it has reached. It fails
/// when any of them does, and succeeds when its last child does.
pub fn pipeline_sequence() -> CustomNode {
    CustomNode::composite("PipelineSequence", |node| {
        for child in 0..node.children() {
            match node.tick(child) {
                Failure => return Some(Failure),
                Running if child >= node.get("furthest")? => {
                    return node.set("furthest", child).map(|()| Running);
                }
                Running | Success => {}
            }
        }
        Some(Success)
    })
    .memory("furthest", 0, Keep::UntilItEnds)
}

/// Runs its first child. When that fails it runs its second, the recovery, and tries again, up to
/// `number_of_retries` times. It fails when the recovery does.
pub fn recovery_node() -> CustomNode {
    CustomNode::composite("RecoveryNode", |node| {
        loop {
            let retries: u32 = node.get("retries")?;
            if !node.is_running(1) {
                match node.tick(0) {
                    Failure if retries < node.get("number_of_retries")? => node.halt(0),
                    status => return Some(status),
                }
            }
            match node.tick(1) {
                Success => node.set("retries", retries + 1)?,
                status => return Some(status),
            }
        }
    })
    .children(2..=2)
    .input("number_of_retries", 1)
    .memory("retries", 0, Keep::UntilItEnds)
}

/// A fallback that begins with the child after the one that ended last, also in a later run. It
/// fails when all have failed in a row or, without `wrap_around`, when it has passed its last child.
pub fn round_robin() -> CustomNode {
    CustomNode::composite("RoundRobin", |node| {
        for failures in node.get("failures")?..node.children() {
            let next: usize = node.get("next")?;
            if next >= node.children() && !node.get::<bool>("wrap_around")? {
                return node.set("next", 0).map(|()| Failure);
            }
            let child = next % node.children();
            match node.tick(child) {
                Running => return node.set("failures", failures).map(|()| Running),
                Success => return node.set("next", child + 1).map(|()| Success),
                Failure => node.set("next", child + 1)?,
            }
        }
        Some(Failure)
    })
    .input("wrap_around", false)
    .memory("next", 0, Keep::Always)
    .memory("failures", 0, Keep::UntilItEnds)
}

/// Starts its child at once, and after each success rests for `1 / hz` seconds, during which it is
/// running. It is meant for a pipeline, whose end lets it start at once again.
pub fn rate_controller() -> CustomNode {
    CustomNode::decorator("RateController", |node| {
        let rest = node.get::<Duration>("rest")?.saturating_sub(node.dt());
        node.set("rest", rest)?;
        if !rest.is_zero() {
            return Some(Running);
        }
        let status = node.tick(0);
        if status == Success {
            let period = Duration::try_from_secs_f64(1.0 / node.get::<f64>("hz")?);
            node.set("rest", period.unwrap_or(Duration::MAX))?;
        }
        Some(status)
    })
    .input("hz", 10)
    .memory("rest", Duration::ZERO, Keep::UntilParentEnds)
}
