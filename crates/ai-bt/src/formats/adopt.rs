//! The rules that tie a node in a file to its parent.

use ai_core::Status;

use super::draft::{Draft, Finding, Severity, What};
use crate::{
    model::{Decorator, Kind},
    nodes::spec::{Ends, Memory, Role, Spec},
};

/// Checks the rules that tie children to their parent, which a tree's root does not have.
pub(super) fn adopt(parent: Option<&What>, children: &mut [Draft]) {
    let parent = parent.and_then(|what| what.spec(children.len()));
    let all_skip = children.iter().all(|child| matches!(child.what, What::Skipping));
    for (place, child) in children.iter_mut().enumerate() {
        let wanted = parent.as_ref().and_then(|parent| parent.role_of_child(place));
        let has = child.what.spec(0).and_then(|spec| spec.role);
        let (severity, message) = match Role::mismatch(&child.label, has, wanted) {
            Some(_) if wanted.is_some() && !child.findings.is_empty() => continue,
            Some(message) => (Severity::Error, message),
            None if !matches!(child.what, What::Skipping) => continue,
            // Some other child has to decide the result of the chain.
            None => match parent.as_ref().and_then(skipping).filter(|_| !all_skip) {
                then @ Some(_) => {
                    child.what = What::Known(Kind::Decorator(Decorator::RunOnce { then }));
                    continue;
                }
                None => {
                    let message = "`RunOnce` can be skipped only beside other nodes in a sequence or a fallback; \
                                   set then_skip=\"false\" to repeat its result";
                    (Severity::Unsupported, message.into())
                }
            },
        };
        child.findings.push(Finding::new(severity, child.spot, message));
    }
}

/// To be skipped is to let a chain go on. This says whether a child of `parent` succeeds to do so.
pub(super) fn skipping<C, A>(parent: &Spec<'_, C, A>) -> Option<bool> {
    let Ends::AsChain(on) = parent.ends else { return None };
    (parent.memory == Memory::Nothing).then_some(on == Status::Success)
}
