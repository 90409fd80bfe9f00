//! Saving what is on screen.

use std::path::Path;

use ai_core::text::Problem;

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
