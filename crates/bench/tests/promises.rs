//! What the benchmark relies on, and what the engines promise of memory. Nothing here is timed.

use bench::{Contender, Population, heap, large, npc, recording, scripted, sister, town};

fn spawned(contender: &Contender, agents: usize) -> (Box<dyn Population>, heap::Usage) {
    let mut population = (contender.build)();
    population.reserve(agents);
    let ((), used) = heap::measure(|| population.spawn(agents));
    (population, used)
}

fn ours(contenders: &[Contender]) -> Vec<&Contender> {
    let ours: Vec<_> = contenders
        .iter()
        .filter(|contender| ["ai-bt", "ai-fsm"].contains(&contender.engine))
        .collect();
    assert_eq!(ours.len(), 2);
    ours
}

#[test]
fn every_engine_runs_the_same_actions_on_one_thread_or_many() {
    for contenders in [
        &[&npc::CONTENDERS[..], &npc::PARALLEL].concat(),
        &recording::CONTENDERS.concat(),
        &large::CONTENDERS.to_vec(),
        &scripted::CONTENDERS.to_vec(),
        &sister::CONTENDERS.to_vec(),
        &town::CONTENDERS.to_vec(),
    ] {
        let checksum = |contender: &Contender, ticks| {
            let (mut population, _) = spawned(contender, 600);
            population.prepare(ticks);
            population.run(ticks);
            population.checksum()
        };
        let expected = checksum(&contenders[0], 200);
        assert_ne!(expected, checksum(&contenders[0], 199));
        contenders.iter().for_each(|contender| {
            assert_eq!(checksum(contender, 200), expected, "{}", contender.engine)
        });
    }
}

#[test]
fn the_npc_takes_32_bytes_and_allocates_neither_at_spawn_nor_in_a_tick() {
    for contender in ours(&npc::CONTENDERS) {
        let (mut population, at_spawn) = spawned(contender, 100);
        let ((), in_ticks) = heap::measure(|| population.run(500));
        assert_eq!((at_spawn.allocations, in_ticks.allocations), (0, 0), "{}", contender.engine);
        assert!(population.inline_bytes() <= 32);
    }
}

#[test]
fn a_large_brain_allocates_once_at_spawn_and_never_in_a_tick() {
    for contender in ours(&large::CONTENDERS) {
        let (mut population, at_spawn) = spawned(contender, 100);
        let ((), in_ticks) = heap::measure(|| population.run(500));
        assert_eq!((at_spawn.allocations, in_ticks.allocations), (100, 0), "{}", contender.engine);
    }
}

#[test]
fn a_brain_whose_variables_are_numbers_never_allocates_in_a_tick() {
    let (mut population, _) = spawned(&scripted::CONTENDERS[1], 100);
    assert_eq!(heap::measure(|| population.run(500)).1.allocations, 0);
}

#[test]
fn generated_brains_never_allocate_and_the_npc_takes_12_bytes() {
    let all =
        [&npc::CONTENDERS[..], &large::CONTENDERS, &sister::CONTENDERS, &scripted::CONTENDERS]
            .concat();
    let generated: Vec<_> = all.iter().filter(|own| own.engine.ends_with("-generated")).collect();
    assert_eq!(generated.len(), 7);
    for (place, contender) in generated.into_iter().enumerate() {
        let (mut population, at_spawn) = spawned(contender, 100);
        let ((), in_ticks) = heap::measure(|| population.run(500));
        assert_eq!((at_spawn.allocations, in_ticks.allocations), (0, 0), "{}", contender.engine);
        assert!(place >= 2 || population.inline_bytes() == 12);
    }
}

#[test]
fn about_one_in_fifty_of_the_town_has_a_turn() {
    for contender in &town::CONTENDERS[1..] {
        let (mut population, _) = spawned(contender, 20_000);
        population.run(town::WARM_UP);
        assert!(
            (0.015..0.025).contains(&population.share_ticked()),
            "{}",
            population.share_ticked()
        );
    }
}

/// An agent as an entity system has it: its own part, and the world that all share.
struct Hiker<'a> {
    height: &'a mut u32,
    summit: &'a u32,
}

impl ai_bt::Agent for Hiker<'_> {
    type Condition = ();
    type Action = ();

    fn check(&self, (): &()) -> bool {
        *self.height < *self.summit
    }

    fn run(&mut self, (): &(), _: &mut ai_bt::Turn) -> ai_bt::Status {
        *self.height += 1;
        ai_bt::Status::Running
    }
}

#[test]
fn agents_ticked_in_parallel_may_borrow_the_world_and_a_foreign_state_stops_no_other() {
    use ai_bt::*;
    let (tree, summit) = (Tree::new(priority([during((), act(()))])).unwrap(), 500);
    let mut crowd: Vec<_> = (0..1000).map(|height| (tree.spawn(), height)).collect();
    crowd[0].0 = Tree::<(), ()>::new(idle()).unwrap().spawn();
    let ticked = par_tick(&tree, &mut crowd, std::time::Duration::ZERO, |(state, height)| {
        (state, Hiker { height, summit: &summit })
    });
    assert!(ticked.is_err());
    assert_eq!([0, 1, 499, 500].map(|index| crowd[index].1), [0, 2, 500, 500]);
}
