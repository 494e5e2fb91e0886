//! Turns the frames that a screenshot script filmed into a small GIF.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

const RGBA: usize = 4;

/// The palette's last entry, which leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;

/// A pixel is drawn again once a channel has drifted further than this. Less is not seen.
const TOLERANCE: u8 = 7;

/// The palette learns from one pixel in this many.
const SAMPLING: i32 = 30;

/// `film` is the width, height and frame rate as little-endian `u16`s, and then RGBA frames.
pub fn encode(film: &[u8]) -> Result<Vec<u8>> {
    let (header, pixels) = film.split_first_chunk::<6>().context("the film has no header")?;
    let [width, height, rate] =
        [0, 2, 4].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
    let area = usize::from(width) * usize::from(height);
    ensure!(area > 0 && rate > 0 && !pixels.is_empty(), "the film is empty");
    ensure!(pixels.len().is_multiple_of(area * RGBA), "the film's frames differ in size");

    // One palette for all frames, so that what stands still costs nothing and does not flicker.
    let palette = NeuQuant::new(SAMPLING, UNCHANGED.into(), pixels);
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut indices = HashMap::new();
    let mut shown: Vec<Option<&[u8]>> = vec![None; area];
    for frame in pixels.chunks(area * RGBA) {
        let changes = frame.chunks(RGBA).zip(&mut shown).map(|(pixel, shown)| {
            if shown.is_some_and(|shown| looks_the_same(shown, pixel)) {
                return UNCHANGED;
            }
            *shown = Some(pixel);
            *indices.entry(pixel).or_insert_with(|| palette.index_of(pixel) as u8)
        });
        encoder.write_frame(&Frame {
            width,
            height,
            delay: 100 / rate,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.collect(),
            ..Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?)
}

fn looks_the_same(one: &[u8], other: &[u8]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= TOLERANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_BY_ONE_AT_TEN: [u8; 6] = [2, 0, 1, 0, 10, 0];

    #[test]
    fn a_frame_holds_only_what_changed() {
        let [black, nearly, white] = [0, TOLERANCE, 255].map(|grey| [grey, grey, grey, 255]);
        let film = [&TWO_BY_ONE_AT_TEN[..], &black, &black, &nearly, &white].concat();
        let gif = encode(&film).unwrap();
        let decoder = gif::Decoder::new(gif.as_slice()).unwrap();
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        let kept = |frame: &Frame| [0, 1].map(|pixel| frame.buffer[pixel] == UNCHANGED);
        assert_eq!(frames.iter().map(kept).collect::<Vec<_>>(), [[false, false], [true, false]]);
        assert_eq!(frames[1].delay, 10);
    }

    #[test]
    fn a_film_that_is_cut_short_is_refused() {
        assert!(encode(&[2, 0]).is_err());
        assert!(encode(&TWO_BY_ONE_AT_TEN).is_err());
        assert!(encode(&[&TWO_BY_ONE_AT_TEN[..], &[0; 12]].concat()).is_err());
    }
}
