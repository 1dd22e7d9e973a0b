//! The tiles of a layer, in each of the ways that Tiled stores them.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use super::grid::Cell;
use crate::failure::Result;

/// Several times the largest map. It keeps a small file from unpacking into a huge one.
const MAX_TILES: usize = 1 << 20;

/// Each cell that has a tile, with that tile's number in the map.
pub(super) fn read(layer: Element) -> Result<Vec<(Cell, u32)>> {
    let mut tiles = Vec::new();
    let mut total = 0_usize;
    for data in layer.all("data") {
        let chunks = Vec::from_iter(data.all("chunk").map(|chunk| (chunk, chunk)));
        let is_blank = data.text().trim().is_empty() && data.children().next().is_none();
        let parts = if chunks.is_empty() && !is_blank { vec![(layer, data)] } else { chunks };
        for (frame, contents) in parts {
            let [width, height] = ["width", "height"].map(|key| frame.require::<u32>(key));
            let [x, y] = ["x", "y"].map(|key| frame.number::<i32>(key));
            let width = width? as usize;
            let origin = [x?, y?].map(|n| i64::from(n.unwrap_or(0)));
            let count = width.saturating_mul(height? as usize);
            total = total.saturating_add(count);
            if total > MAX_TILES {
                return Err(frame.error(format!("the layer has over {MAX_TILES} cells")).into());
            }
            let numbers = decode(data, contents, count)
                .map_err(|cause| contents.error(format!("the layer's data is damaged: {cause}")))?;
            let cell = |nth| [origin[0] + (nth % width) as i64, origin[1] + (nth / width) as i64];
            let placed = numbers.into_iter().enumerate().filter(|&(_, number)| number != 0);
            tiles.extend(placed.map(|(nth, number)| (cell(nth), number)));
        }
    }
    Ok(tiles)
}

/// The `count` numbers in `contents`, which `data` says how to read.
fn decode(data: Element, contents: Element, count: usize) -> io::Result<Vec<u32>> {
    let number = |text: &str| {
        text.trim().parse().map_err(|_| io::Error::other(format!("\"{}\" is no tile", text.trim())))
    };
    let numbers: Vec<u32> = match data.text_of("encoding") {
        "csv" => contents.text().split(',').map(number).collect::<io::Result<_>>()?,
        "base64" => {
            let digits: String = contents.text().split_whitespace().collect();
            let packed = STANDARD.decode(digits).map_err(io::Error::other)?;
            let mut bytes = Vec::new();
            let unpacked = unpack(data.text_of("compression"), &packed)?;
            unpacked.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        "" => {
            let gids = contents.all("tile").map(|tile| tile.text_of("gid"));
            gids.map(|gid| if gid.is_empty() { Ok(0) } else { number(gid) })
                .collect::<io::Result<_>>()?
        }
        other => return Err(io::Error::other(format!("unknown encoding \"{other}\""))),
    };
    let problem = if numbers.len() < count { "fewer" } else { "more" };
    (numbers.len() == count)
        .then_some(numbers)
        .ok_or_else(|| io::Error::other(format!("it has {problem} tiles than its {count} cells")))
}

fn unpack<'a>(compression: &str, packed: &'a [u8]) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("unknown compression \"{other}\""))),
    })
}
