//! The files of a class, in a folder or in a zip. A zip is read in place.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mistake::Mistake;

/// Several are read at once, so the limit is far below that on a lone answer.
const MOST_MEGABYTES: u64 = 32;
/// The limit on all the files of a zip that are within the limit on one.
const MOST_GIGABYTES: u64 = 16;
/// What file managers and office programs leave in a folder.
const LITTER: [&str; 5] = [".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX"];
/// Folders that a program's tools fill.
const GENERATED: [&str; 4] = ["__pycache__", "node_modules", "venv", "site-packages"];

pub trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

type Archive = ZipArchive<Box<dyn Seekable>>;

#[derive(Clone)]
pub struct SentFile {
    /// With `/` between folders. It is only ever shown, and never opened.
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// It has no content, but an empty one may still be somebody's.
    Folder,
    Disk(PathBuf),
    Zipped(Arc<Mutex<Archive>>, usize),
    Bytes(Arc<[u8]>),
    Refused(Mistake),
}

impl SentFile {
    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Mistake> {
        let (name, what) = (Path::new(&self.path), "a file of a class");
        let read = match &self.content {
            Content::Folder => Ok(Vec::new()),
            Content::Disk(path) => files::read(path, MOST_MEGABYTES, what),
            Content::Zipped(archive, index) => {
                let mut archive = archive.lock().expect("no reader has panicked");
                let file = archive.by_index(*index);
                let file =
                    file.map_err(|error| Mistake::new(format!("it cannot be unpacked: {error}")))?;
                files::read_stream(file, name, MOST_MEGABYTES, what)
            }
            Content::Bytes(bytes) => Ok(bytes.to_vec()),
            Content::Refused(mistake) => return Err(mistake.clone()),
        };
        read.map_err(|failure| Mistake::new(failure.message))
    }
}

/// Someone who has one name is often enrolled with a full stop for the other.
pub fn is_litter(name: &str) -> bool {
    LITTER.iter().any(|start| name.starts_with(start)) && !name.starts_with(". ")
}

fn is_passed_over(name: &str) -> bool {
    is_litter(name) || GENERATED.contains(&name)
}

/// Someone else's link could point at any file of the marker's, and a pipe might never end.
fn not_ordinary() -> Content {
    Content::Refused(Mistake::new(
        "this is a link or a device, and not an ordinary file",
    ))
}

/// What a folder holds, less the real paths that are `apart` from the class.
pub fn of_folder(folder: &Path, apart: &[PathBuf]) -> Result<Vec<SentFile>, Diagnostic> {
    let root = (folder.canonicalize()).map_err(|error| files::failure("read", folder, &error))?;
    let is_wanted = |entry: &DirEntry| {
        !is_passed_over(&entry.file_name().to_string_lossy())
            && !apart.iter().any(|it| it == entry.path())
    };
    let file = |place: &Path, content| {
        let parts = place.strip_prefix(&root).unwrap_or(place).iter();
        let path = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
        SentFile { path, content }
    };
    let found = |entry: Result<DirEntry, walkdir::Error>| match entry {
        Ok(entry) if entry.file_type().is_dir() => Ok(file(entry.path(), Content::Folder)),
        Ok(entry) if entry.file_type().is_file() => {
            Ok(file(entry.path(), Content::Disk(entry.path().into())))
        }
        Ok(entry) => Ok(file(entry.path(), not_ordinary())),
        Err(error) => match error.path().filter(|&path| path != root) {
            Some(path) => Ok(file(
                path,
                Content::Refused(Mistake::new("this cannot be opened")),
            )),
            None => Err(Diagnostic::error(format!(
                "cannot read {}: {error}",
                folder.display()
            ))),
        },
    };
    let walk = WalkDir::new(&root)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_wanted);
    walk.map(found).collect::<Result<_, _>>().map(sorted)
}

/// What a zip holds, or nothing if the file is no zip or is an office document.
pub fn of_zip(path: &Path) -> Result<Option<Vec<SentFile>>, Diagnostic> {
    let failed = |error| files::failure("read", path, &error);
    let (mut file, mut signature) = (File::open(path).map_err(failed)?, [0; 3]);
    if file.read_exact(&mut signature).is_err() || !matches!(&signature, b"PK\x03" | b"PK\x05") {
        return Ok(None);
    }
    let files = zipped(Box::new(BufReader::new(file)));
    Ok(files.map_err(|mistake| mistake.within(path.display()))?)
}

/// Likewise, of a zip that one person sent.
pub fn of_bytes(bytes: &[u8]) -> Result<Option<Vec<SentFile>>, Mistake> {
    zipped(Box::new(Cursor::new(bytes.to_vec())))
}

fn zipped(reader: Box<dyn Seekable>) -> Result<Option<Vec<SentFile>>, Mistake> {
    let damaged = |error| {
        Mistake::new(format!("this zip cannot be read: {error}")).with_hint("download it again")
    };
    let archive = Archive::new(reader).map_err(damaged)?;
    let has = |part| archive.index_for_name(part).is_some();
    if has("[Content_Types].xml") || has("xl/workbook.xml") || has("mimetype") {
        return Ok(None);
    }
    let start = archive.central_directory_start();
    let mut reader = archive.into_inner();
    let uses = uses_of_names(&mut reader, start).map_err(|error| damaged(error.into()))?;
    let shared = Arc::new(Mutex::new(Archive::new(reader).map_err(damaged)?));
    let archive = shared.lock().expect("nobody else has it");
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(damaged)?,
        };
        let parts = name
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "." | ".."));
        let content = match entry.size() {
            _ if entry.is_dir() => Content::Folder,
            _ if entry.is_symlink() => not_ordinary(),
            _ if uses.get(entry.name_raw()).is_some_and(|&uses| uses > 1) => Content::Refused(
                Mistake::new("the zip has several files of this name, which may be namesakes'")
                    .with_hint("unpack it, keep each under a name of its own, and mark the folder"),
            ),
            size if size > MOST_MEGABYTES * 1_000_000 => Content::Refused(Mistake::new(format!(
                "unpacked, it is past the limit of {MOST_MEGABYTES} MB on a file of a class"
            ))),
            size => {
                total += size;
                Content::Zipped(shared.clone(), index)
            }
        };
        let path = Vec::from_iter(parts).join("/");
        if !path.is_empty() && !path.split('/').any(is_passed_over) {
            files.push(SentFile { path, content });
        }
    }
    if total > MOST_GIGABYTES * 1_000_000_000 {
        let mistake = Mistake::new(format!(
            "unpacked, it is past the limit of {MOST_GIGABYTES} GB on a zip"
        ));
        return Err(mistake.with_hint("unpack it, and mark the folder"));
    }
    Ok(Some(sorted(files)))
}

/// The `zip` crate shows only the last entry of each name, so the directory is counted apart.
fn uses_of_names(zip: &mut impl Seekable, start: u64) -> io::Result<HashMap<Vec<u8>, usize>> {
    let (mut uses, mut header) = (HashMap::new(), [0; 46]);
    zip.seek(SeekFrom::Start(start))?;
    while zip.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let mut fields = vec![0; name + extra + comment];
        zip.read_exact(&mut fields)?;
        fields.truncate(name);
        *uses.entry(fields).or_default() += 1;
    }
    Ok(uses)
}

fn sorted(mut files: Vec<SentFile>) -> Vec<SentFile> {
    files.sort_by(|one, other| alphanumeric_sort::compare_str(&one.path, &other.path));
    files
}
