//! Change requests, made for real in each form as edits to the exported files.

use ai_core::text::{Problem, Source};

/// Text to find exactly once, and what to put there. `$` in the new text stands for the old.
type Patch = &'static [(&'static str, &'static str)];

pub(super) struct Change {
    /// A scene and a role.
    pub who: (&'static str, &'static str),
    pub name: &'static str,
    pub request: &'static str,
    /// For the tree, the chart, and any flat machine.
    patches: &'static [Patch],
}

impl Change {
    pub fn apply(&self, sources: &[Source]) -> Result<Vec<Source>, Problem> {
        let apply = |(source, patch): (&Source, &Patch)| {
            let name = format!("{} ({})", source.path().display(), self.name);
            let mut text: String = source.text().lines().map(str::trim).collect();
            for (old, new) in *patch {
                if text.matches(old).count() != 1 {
                    let message = format!("`{old}` does not stand here exactly once");
                    return Err(Problem::in_file(name, message));
                }
                text = text.replace(old, &new.replace('$', old));
            }
            Ok(Source::new(name, &text))
        };
        sources.iter().zip(self.patches).map(apply).collect()
    }
}

const ELDER: (&str, &str) = ("sisters", "elder");

/// The elder with no hierarchy, any-state transitions or stack, as research usually has a machine.
pub(super) fn flat_machine(who: (&str, &str)) -> Option<Source> {
    (who == ELDER).then(|| Source::new("flat_elder.scxml", include_str!("flat_elder.scxml")))
}

// Places in the elder's machines.
const PATROLLING: &str = r#"<state id="Patrolling" game:run="WalkToWaypoint">"#;
const PAUSING: &str = r#"<state id="Pausing" game:run="Pause">"#;
const INVESTIGATING: &str = r#"<state id="Investigating" game:run="Investigate">"#;
const SEARCHING: &str = r#"<state id="Searching" game:run="SearchLastSeen">"#;
const CHASING: &str = r#"<state id="Chasing" game:run="Chase">"#;
const SCOLDING: &str = r#"<state id="Scolding" game:run="Scold">"#;
const END_OF_PAUSING: &str = r#"<transition event="done.action" target="Patrolling" game:next-tick="true"/></state><state id="Investigating""#;

const TO_DOOR: &str = r#"$<transition cond="Doorbell" target="Answering"/>"#;
const TO_BED: &str = r#"<transition cond="Bedtime" target="Asleep"/>$"#;

pub(super) const CHANGES: &[Change] = &[
    Change {
        who: ("sisters", "sister"),
        name: "A new top priority",
        request: "While the smoke alarm sounds she runs outside, whatever else is going on.",
        patches: &[
            &[(r#"<Once if="Scolded">"#, r#"<During if="Alarm"><RunOutside/></During>$"#)],
            &[
                (
                    r#"<transition cond="Scolded" target="Disgraced""#,
                    r#"<transition cond="Alarm" target="Outside" game:any="true"/>
                       <transition cond="Scolded && !Alarm" target="Disgraced""#,
                ),
                (
                    r#"<state id="Fleeing""#,
                    r#"<state id="Outside" game:run="RunOutside"><transition cond="!Alarm" target="Free"/></state>$"#,
                ),
            ],
        ],
    },
    Change {
        who: ELDER,
        name: "A new top priority",
        request: "Once the doorbell rings she answers it, whatever else is going on.",
        patches: &[
            &[("<Priority>", r#"$<Once if="Doorbell"><AnswerDoor/></Once>"#)],
            &[
                (
                    r#"<game:transition cond="SeesSnacking""#,
                    r#"<game:transition cond="Doorbell" target="Answering" game:any="true"/>
                       <game:transition cond="SeesSnacking && !In('Answering')""#,
                ),
                (
                    "</scxml>",
                    r#"<state id="Answering" game:run="AnswerDoor">
                         <transition event="done.action" target="Rounds" game:next-tick="true"/></state>$"#,
                ),
            ],
            &[
                (PATROLLING, TO_DOOR),
                (PAUSING, TO_DOOR),
                (INVESTIGATING, TO_DOOR),
                (SEARCHING, TO_DOOR),
                (CHASING, TO_DOOR),
                (SCOLDING, TO_DOOR),
                (
                    "</scxml>",
                    r#"<state id="Answering" game:run="AnswerDoor">
                         <transition event="done.action" target="Patrolling" game:next-tick="true"/></state>$"#,
                ),
            ],
        ],
    },
    Change {
        who: ELDER,
        name: "A priority in the middle",
        request: "While the phone rings she answers it, unless she is chasing, scolding or searching.",
        patches: &[
            &[(r#"<Once if="HeardNoise">"#, r#"<During if="Ringing"><AnswerPhone/></During>$"#)],
            &[
                (
                    r#"<transition cond="HeardNoise""#,
                    r#"<transition cond="Ringing" target="Phoning"/>$"#,
                ),
                (
                    INVESTIGATING,
                    r#"<state id="Phoning" game:run="AnswerPhone"><transition cond="!Ringing" target="Rounds"/></state>
                       $<transition cond="Ringing" target="Phoning"/>"#,
                ),
            ],
            &[
                (PATROLLING, r#"$<transition cond="Ringing" target="Phoning"/>"#),
                (PAUSING, r#"$<transition cond="Ringing" target="Phoning"/>"#),
                (
                    INVESTIGATING,
                    r#"<state id="Phoning" game:run="AnswerPhone"><transition cond="SeesSnacking" target="Chasing"/>
                         <transition cond="LostSight" target="Searching"/><transition cond="!Ringing" target="Patrolling"/></state>
                       $<transition cond="Ringing" target="Phoning"/>"#,
                ),
            ],
        ],
    },
    Change {
        who: ELDER,
        name: "A mode",
        request: "At bedtime she stops patrolling and sleeps until morning, unless something wakes her.",
        patches: &[
            &[(
                "<Otherwise>",
                r#"<Once if="Bedtime"><Priority><During if="!Morning"><Forever><Doze/></Forever></During></Priority></Once>$"#,
            )],
            &[
                (r#"<state id="Patrolling""#, TO_BED),
                (
                    INVESTIGATING,
                    r#"<state id="Asleep" game:run="Doze"><transition cond="HeardNoise" target="Investigating"/>
                         <transition cond="Morning" target="Rounds" game:next-tick="true"/></state>$"#,
                ),
            ],
            &[
                (r#"<transition event="done.action.success" target="Pausing"/>"#, TO_BED),
                (END_OF_PAUSING, TO_BED),
                (
                    INVESTIGATING,
                    r#"<state id="Asleep" game:run="Doze"><transition cond="SeesSnacking" target="Chasing"/>
                         <transition cond="LostSight" target="Searching"/><transition cond="HeardNoise" target="Investigating"/>
                         <transition cond="Morning" target="Patrolling" game:next-tick="true"/></state>$"#,
                ),
            ],
        ],
    },
    Change {
        who: ELDER,
        name: "Resuming",
        request: "After looking into a noise she goes back to walking or pausing, whichever it was.",
        patches: &[
            &[
                (
                    r#"<Once if="HeardNoise"><Investigate/></Once><Otherwise>"#,
                    r#"<Otherwise><Interrupt><Once if="HeardNoise"><Investigate/></Once>"#,
                ),
                ("</Otherwise>", "</Interrupt>$"),
            ],
            &[
                (r#"cond="HeardNoise""#, r#"$ game:stack="push""#),
                (
                    r#""Investigate"><transition event="done.action" target="Rounds""#,
                    r#""Investigate"><transition event="done.action" game:stack="pop""#,
                ),
            ],
            &[
                (
                    r#"target="Investigating"/><transition event="done.action" "#,
                    r#"target="LookingUp"/><transition event="done.action" "#,
                ),
                (
                    INVESTIGATING,
                    r#"<state id="LookingUp" game:run="Investigate"><transition cond="SeesSnacking" target="Chasing"/>
                         <transition cond="LostSight" target="Searching"/>
                         <transition event="done.action" target="Pausing" game:next-tick="true"/></state>$"#,
                ),
            ],
        ],
    },
    Change {
        who: ELDER,
        name: "A cycle",
        request: "When a chase fails she looks round at once, and chases again each time that she finds her.",
        patches: &[
            &[(
                "<Sequence><Chase/><Scold/></Sequence>",
                "<KeepRunningUntilFailure><IfThenElse><Chase/><ForceFailure><Scold/></ForceFailure><LookRound/></IfThenElse></KeepRunningUntilFailure>",
            )],
            &[(
                CHASING,
                r#"<state id="Looking" game:run="LookRound">
                     <transition event="done.action.success" target="Chasing" game:next-tick="true"/></state>
                   $<transition event="done.action.failure" target="Looking"/>"#,
            )],
            &[(
                r#"<transition event="done.action.failure" target="Patrolling" game:next-tick="true"/>"#,
                r#"<transition event="done.action.failure" target="Looking"/></state>
                   <state id="Looking" game:run="LookRound">
                     <transition event="done.action.success" target="Chasing" game:next-tick="true"/>$"#,
            )],
        ],
    },
];
