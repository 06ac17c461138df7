//! Changes the text of a user's file, and nothing else about it.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::Builder;

/// Writes over a file's text, unless the file is read-only or no longer holds `old`.
///
/// It stays the same file, with its links, owner and mode. A write that fails is undone, and until it is certain that
/// the file is whole, a spare copy of the new text is on disk.
pub fn overwrite(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = OpenOptions::new().read(true).write(true).open(path)?;
    let folder = path.parent().unwrap_or(path);
    let mut name = Builder::new();
    name.prefix("awaitlab-").suffix(".blessed");
    let mut spare = name.tempfile_in(folder).or_else(|_| name.tempfile())?;
    spare.write_all(new.as_bytes())?;
    spare.as_file().sync_all()?;

    let mut present = Vec::new();
    file.read_to_end(&mut present)?;
    if present != old.as_bytes() {
        return Err(io::Error::other("it was changed during the search"));
    }
    let Err(error) = write(&mut file, new) else { return Ok(()) };
    if write(&mut file, old).is_ok() {
        return Err(error);
    }
    let (_, kept) = spare.keep()?;
    Err(io::Error::other(format!("{error}; it may be damaged, and its whole text is in {}", kept.display())))
}

fn write(file: &mut File, text: &str) -> io::Result<()> {
    // What needs more room goes first, so that a full disk is met before any old byte has changed.
    let length = text.len().min(file.seek(SeekFrom::End(0))? as usize);
    file.write_all(&text.as_bytes()[length..])?;
    file.rewind()?;
    file.write_all(&text.as_bytes()[..length])?;
    file.set_len(text.len() as u64)?;
    file.sync_all()
}
