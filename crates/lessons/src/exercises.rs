//! The course's exercises, as a folder of files.

use ai_core::text::Source;
use assets::exercises::EXERCISES;
use lab::{Error, SceneInfo};

/// The files of the course's exercises, with relative paths.
///
/// Each starter, its solution under `solutions/`, and under `goals/` the brain that it must equal.
pub fn exercises() -> Result<Vec<Source>, Error> {
    let scenes = [lab::scenes(), crate::scenes()].concat();
    let mut files = Vec::new();
    for exercise in EXERCISES {
        let built_in = SceneInfo::find(&scenes, exercise.scene)?.files()?;
        let goals = built_in.iter().filter(|file| file.path().as_os_str() == exercise.goal);
        let path = format!("goals/{}", exercise.goal);
        files.extend(goals.map(|goal| Source::new(&path, goal.text())));
        files.push(Source::new(exercise.name, exercise.starter));
        files.push(Source::new(format!("solutions/{}", exercise.name), &exercise.solution()));
    }
    files.sort_by(|a, b| a.path().cmp(b.path()));
    files.dedup();
    Ok(files)
}
