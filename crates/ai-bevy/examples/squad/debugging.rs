//! All that the game does for the debugger.

use std::error::Error;

use ai_bevy::{BrainDebugPlugin, BrainDebugger};
use bevy_app::App;

use crate::Options;

pub fn begin(app: &mut App, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut plugin = BrainDebugPlugin::default().in_fixed_update();
    if let Some(port) = options.listen {
        plugin = plugin.listen(port)?;
    }
    if let Some(path) = &options.record {
        plugin = plugin.write_to(path)?;
    }
    app.add_plugins(plugin);
    if let Some(address) = app.world().resource::<BrainDebugger>().address() {
        println!("listening on {address}");
    }
    Ok(())
}

/// Fails if some of the recording could not be written.
pub fn end(app: &App) -> Result<(), Box<dyn Error>> {
    Ok(app.world().resource::<BrainDebugger>().recorder().flush()?)
}
