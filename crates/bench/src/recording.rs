//! What a recorder costs, and how long its files take to open.

use std::{
    error::Error,
    fs,
    time::{Duration, Instant},
};

use ai_bt::Brain;
use ai_debug::{Recorder, RecordingFile, limits::WATCHED};

use crate::{
    Contender, heap,
    npc::{self, INPUTS, chart, tree},
    population::{frame, recorded},
    world::Body,
};

/// For each engine, the NPC with no recorder, and with one that watches nobody, its usual few, and all.
pub const CONTENDERS: [[Contender; 4]; 2] = [
    [
        npc::CONTENDERS[1],
        Contender { engine: NOBODY, build: || recorded::<1, INPUTS>(tree(), 0) },
        Contender { engine: "16 watched", build: || recorded::<1, INPUTS>(tree(), WATCHED) },
        Contender { engine: "all watched", build: || recorded::<1, INPUTS>(tree(), usize::MAX) },
    ],
    [
        npc::CONTENDERS[2],
        Contender { engine: NOBODY, build: || recorded::<1, INPUTS>(chart(), 0) },
        Contender { engine: "16 watched", build: || recorded::<1, INPUTS>(chart(), WATCHED) },
        Contender { engine: "all watched", build: || recorded::<1, INPUTS>(chart(), usize::MAX) },
    ],
];

/// The contender that watches no agent.
pub const NOBODY: &str = "none watched";

const SEEKS: u64 = 20;

/// What one recording took.
#[derive(Debug)]
pub struct Figures {
    /// To play the game and write the file.
    pub record: Duration,
    /// The recorder's heap at the end.
    pub recorder_bytes: isize,
    /// The file.
    pub file_bytes: u64,
    /// To open it.
    pub open: Duration,
    /// The slowest of some seeks all over it, each with one agent's reason.
    pub seek: Duration,
    /// The most that the reader had on the heap after any of those.
    pub reader_bytes: isize,
}

/// Records so many NPCs for so many `frames`, all watched, and reads the file.
pub fn measure(agents: usize, frames: u64) -> Result<Figures, Box<dyn Error>> {
    let (folder, tree) = (tempfile::tempdir()?, tree());
    let path = folder.path().join("npcs.rec");
    let mut crowd: Vec<_> =
        (0..agents).map(|index| (tree.spawn(), Body::<1>::new(index))).collect();
    let start = Instant::now();
    let (recorder, recording) = heap::measure(|| {
        let recorder = Recorder::new();
        recorder.watch_first(usize::MAX);
        recorder.write_to(&path)?;
        (0..frames).for_each(|_| frame::<1, INPUTS>(&recorder, &tree, &mut crowd));
        recorder.flush().map(|()| recorder)
    });
    let record = start.elapsed();
    drop(recorder?);

    let start = Instant::now();
    let (file, mut reading) = heap::measure(|| RecordingFile::open(&path));
    let (mut file, open, mut seek, mut reader_bytes) =
        (file?, start.elapsed(), Duration::ZERO, reading.bytes);
    for turn in 0..SEEKS {
        let (wanted, start) = (1 + turn * 7 % SEEKS * frames / SEEKS, Instant::now());
        let (why, used) = heap::measure(|| -> Result<_, Box<dyn Error>> {
            let agent = file.seek(wanted)?.agent("npc", agents as u64 - 1);
            Ok(agent
                .and_then(|agent| agent.moment(wanted))
                .ok_or("a frame is missing")?
                .why()
                .len())
        });
        why?;
        reading.bytes += used.bytes;
        (seek, reader_bytes) = (seek.max(start.elapsed()), reader_bytes.max(reading.bytes));
    }
    let (recorder_bytes, file_bytes) = (recording.bytes, fs::metadata(&path)?.len());
    Ok(Figures { record, recorder_bytes, file_bytes, open, seek, reader_bytes })
}
