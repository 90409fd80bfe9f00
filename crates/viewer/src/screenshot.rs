//! Saving what is on screen.

use std::{fs::File, io::Read, path::Path};

use ai_core::text::Problem;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Refuses a path that cannot be written, or at which a screenshot would replace anything but a PNG.
pub fn check_path(path: &Path) -> Result<(), Problem> {
    lab::check_writable(path)?;
    let mut start = Vec::new();
    let length = PNG_SIGNATURE.len() as u64;
    let read = File::open(path).and_then(|old| old.take(length).read_to_end(&mut start));
    if path.exists() && !(read.is_ok() && PNG_SIGNATURE.starts_with(&start)) {
        let message = "cannot write this file: something is there that is not a PNG";
        return Err(Problem::in_file(path, message));
    }
    Ok(())
}

/// Writes the frame that has just been drawn to `path` as a PNG.
pub fn save(path: &Path) -> Result<(), Problem> {
    let screen = macroquad::texture::get_screen_data();
    // The screen comes bottom up, and with an alpha channel that blending has left uneven.
    let rows = screen.bytes.chunks_exact(usize::from(screen.width) * 4).rev();
    let pixels: Vec<u8> =
        rows.flat_map(|row| row.chunks_exact(4)).flat_map(|pixel| &pixel[..3]).copied().collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, screen.width.into(), screen.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Best);
    let encoded = encoder.write_header().and_then(|mut image| image.write_image_data(&pixels));
    encoded.map_err(|error| Problem::in_file(path, format!("cannot make a PNG: {error}")))?;
    lab::write_atomically(path, &file)
}
