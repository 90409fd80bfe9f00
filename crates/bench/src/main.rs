//! Measures the engines beside their peers. See docs/performance.md.

use std::{io::Write, process::ExitCode, time::Instant};

use bench::{
    Contender, Population, heap, large, npc, patching, proving, recording, scripted, sister, town,
};
use clap::Parser;
use serde::Serialize;

/// Ticks before measuring, so that the agents are spread over their states.
const WARM_UP: usize = 24;
/// bonsai needs several gigabytes for more agents than this on the large workload.
const MOST_LARGE_BONSAI: usize = 1000;
const TOWN_AGENTS: usize = 1_000_000;
const TOWN_TICKS: usize = 10;
const EVERY_CORE: &str = "every core";

/// Measures the engines beside their peers, in interleaved rounds.
#[derive(Parser)]
struct Arguments {
    /// Fewer rounds
    #[arg(long)]
    quick: bool,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Only the tables that have these words in their titles
    #[arg(long, value_name = "WORDS", default_value = "")]
    only: String,
}

#[derive(Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    workload: Option<&'static str>,
    engine: &'static str,
    agents: usize,
    /// For one agent, as is each of the rest.
    ns_per_tick: f64,
    bytes_per_agent: usize,
    allocs_per_tick: f64,
    /// The share of the agents that had a turn in the last tick.
    share_ticked: f64,
    checksum: u64,
}

/// One contender while it is being measured.
struct Entry {
    engine: &'static str,
    population: Box<dyn Population>,
    heap_bytes: isize,
    allocations: u64,
    seconds: Vec<f64>,
}

/// Each round runs every contender once, so that a busy moment hurts them alike.
fn measure(
    workload: Option<&'static str>,
    contenders: &[Contender],
    agents: usize,
    rounds: usize,
) -> Vec<Row> {
    // A round of a few milliseconds is over before the system has woken a second core.
    let is_parallel = contenders.iter().any(|contender| contender.engine == EVERY_CORE);
    // Nor does it show a difference of a few hundredths.
    let is_close = contenders.iter().any(|contender| contender.engine == recording::NOBODY);
    let (ticks, warm_up) = match workload {
        Some("town") => (TOWN_TICKS, town::WARM_UP),
        _ => (if is_parallel || is_close { 6_000_000 } else { 400_000 } / agents, WARM_UP),
    };
    let enter = |contender: &Contender| {
        let mut population = (contender.build)();
        population.reserve(agents);
        let ((), spawning) = heap::measure(|| population.spawn(agents));
        population.prepare(warm_up);
        let ((), running) = heap::measure(|| population.run(warm_up));
        Entry {
            engine: contender.engine,
            population,
            heap_bytes: spawning.bytes + running.bytes,
            allocations: 0,
            seconds: Vec::new(),
        }
    };
    let mut entries: Vec<_> = contenders.iter().map(enter).collect();
    for _ in 0..rounds {
        for entry in &mut entries {
            entry.population.prepare(ticks);
            let start = Instant::now();
            entry.allocations += heap::measure(|| entry.population.run(ticks)).1.allocations;
            entry.seconds.push(start.elapsed().as_secs_f64());
        }
    }
    let row = |mut entry: Entry| {
        entry.seconds.sort_by(f64::total_cmp);
        Row {
            workload,
            engine: entry.engine,
            agents,
            ns_per_tick: (entry.seconds[rounds / 2] * 1e11 / (ticks * agents) as f64).round()
                / 100.0,
            bytes_per_agent: entry.population.inline_bytes()
                + entry.heap_bytes.max(0) as usize / agents,
            allocs_per_tick: entry.allocations as f64 / (rounds * ticks * agents) as f64,
            share_ticked: entry.population.share_ticked(),
            // 48 bits, since many readers of JSON lose the low bits of a larger number.
            checksum: entry.population.checksum() & ((1 << 48) - 1),
        }
    };
    entries.into_iter().map(row).collect()
}

fn table(title: &str, rows: &[Row]) -> String {
    let mut table = format!(
        "\n{title}\n{:30}{:>10}{:>10}{:>8}{:>13}{:>10}\n",
        "", "ns a tick", "ratio", "bytes", "allocations", "% ticked"
    );
    for Row { engine, ns_per_tick, bytes_per_agent, allocs_per_tick, share_ticked, .. } in rows {
        let (ratio, ticked) = (ns_per_tick / rows[0].ns_per_tick, share_ticked * 100.0);
        table += &format!(
            "{engine:30}{ns_per_tick:>10.1}{ratio:>10.2}{bytes_per_agent:>8}{allocs_per_tick:>13.2}{ticked:>10.1}\n"
        );
    }
    table
}

fn patching_table() -> String {
    let head = format!("{:14}{:>10}{:>14}{:>14}", "", "agents", "ms to match", "ns an agent");
    let mut table = format!("{head}\n");
    for agents in [1000, 10_000, 100_000] {
        for (engine, matching, patching) in patching::measure(agents) {
            let (once, each) =
                (matching.as_secs_f64() * 1e3, patching.as_secs_f64() * 1e9 / agents as f64);
            table += &format!("{engine:14}{agents:>10}{once:>14.1}{each:>14.0}\n");
        }
    }
    table
}

fn proving_table() -> String {
    let heads =
        ["layers", "routines", "nodes", "true rule", "states", "ms", "false rule", "states", "ms"];
    let mut table = heads.map(|head| format!("{head:>11}")).concat() + "\n";
    for (layers, routines) in proving::SIZES {
        let (nodes, answers) = proving::measure(layers, routines);
        table += &format!("{layers:>11}{routines:>11}{nodes:>11}");
        for (answer, time) in answers {
            let (outcome, ms) = (format!("{:?}", answer.outcome), time.as_secs_f64() * 1e3);
            table += &format!("{outcome:>11}{:>11}{ms:>11.1}", answer.states);
        }
        table += "\n";
    }
    table
}

fn files_table() -> String {
    let heads = [
        "agents",
        "frames",
        "s to record",
        "MB recorder",
        "MB file",
        "ms to open",
        "ms to seek",
        "MB reader",
    ];
    let mut table = heads.map(|head| format!("{head:>12}")).concat() + "\n";
    for (agents, frames) in [(10_000, 100), (10_000, 1000), (1, 1_000_000), (4, 1_000_000)] {
        let own = recording::measure(agents, frames).expect("the temporary folder has room");
        let [recorder, file, reader] =
            [own.recorder_bytes as f64, own.file_bytes as f64, own.reader_bytes as f64]
                .map(|bytes| bytes / 1e6);
        let [record, open, seek] =
            [own.record, own.open * 1000, own.seek * 1000].map(|time| time.as_secs_f64());
        table += &format!("{agents:>12}{frames:>12}");
        table += &([record, recorder, file, open, seek, reader]
            .map(|own| format!("{own:>12.1}"))
            .concat()
            + "\n");
    }
    table
}

fn main() -> ExitCode {
    let Arguments { quick, json, only } = Arguments::parse();
    let rounds = if quick { 5 } else { 15 };
    let mut groups = Vec::new();
    for agents in [1, 1000, 100_000] {
        groups.push((format!("The NPC, {agents} of them"), None, npc::CONTENDERS.to_vec(), agents));
    }
    for agents in [1, 1000, 100_000] {
        let fits =
            |contender: &Contender| contender.engine != "bonsai-bt" || agents <= MOST_LARGE_BONSAI;
        let contenders = large::CONTENDERS.into_iter().filter(fits).collect();
        groups.push((
            format!("The large brain, {agents} of them"),
            Some("large"),
            contenders,
            agents,
        ));
    }
    for agents in [1, 1000, 100_000] {
        let title = format!("The guard with variables, {agents} of them");
        groups.push((title, Some("scripted"), scripted::CONTENDERS.to_vec(), agents));
    }
    for agents in [1, 1000, 100_000] {
        groups.push((
            format!("The sister, {agents} of them"),
            Some("sister"),
            sister::CONTENDERS.to_vec(),
            agents,
        ));
    }
    groups.push((
        format!("The town of {TOWN_AGENTS}"),
        Some("town"),
        town::CONTENDERS.to_vec(),
        TOWN_AGENTS,
    ));
    for (alone, together) in npc::CONTENDERS[1..].iter().zip(npc::PARALLEL).filter(|_| !json) {
        let contenders = vec![
            Contender { engine: EVERY_CORE, ..together },
            Contender { engine: "one core", ..*alone },
        ];
        groups.push((
            format!("The NPC on {}, 100000 of them", alone.engine),
            None,
            contenders,
            100_000,
        ));
    }
    for [plain, nobody, few, everyone] in recording::CONTENDERS.into_iter().filter(|_| !json) {
        let title = |agents| format!("A recorder on {}, {agents} NPCs", plain.engine);
        groups.extend(
            [1000, 100_000].map(|agents| (title(agents), None, vec![plain, nobody, few], agents)),
        );
        groups.push((title(16), None, vec![plain, everyone], 16));
    }

    let is_wanted = |title: &str| title.to_lowercase().contains(&only.to_lowercase());
    for (title, workload, contenders, agents) in groups.into_iter().filter(|own| is_wanted(&own.0))
    {
        let rows = measure(workload, &contenders, agents, rounds);
        let line = |row| serde_json::to_string(row).expect("a row is plain data") + "\n";
        let text = if json { rows.iter().map(line).collect() } else { table(&title, &rows) };
        if std::io::stdout().write_all(text.as_bytes()).is_err() {
            break;
        }
        if let Some(odd) = rows.iter().find(|row| row.checksum != rows[0].checksum) {
            eprintln!("error: {} did not run the same actions as {}", odd.engine, rows[0].engine);
            return ExitCode::FAILURE;
        }
    }
    let others: [(_, fn() -> _); 3] = [
        ("Patching the large brain", patching_table),
        ("Proving rules of the large brain", proving_table),
        ("A recorder's files", files_table),
    ];
    for (title, table) in others.into_iter().filter(|own| !json && is_wanted(own.0)) {
        _ = write!(std::io::stdout(), "\n{title}\n{}", table());
    }
    ExitCode::SUCCESS
}
