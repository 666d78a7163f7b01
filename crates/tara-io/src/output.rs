//! Writes files whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tara_core::Cache;
use tempfile::{NamedTempFile, TempPath};

use crate::{FileError, Input, Problem};

/// A file to be written. Making one checks that it can be, so do that before any long work.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    /// Where a link leads, or nothing for a pipe or a device, which is written in place.
    target: Option<PathBuf>,
}

/// A file that is written, but not yet in its place.
#[derive(Debug)]
struct Staged(Option<(TempPath, PathBuf)>);

impl OutputFile {
    /// The path `-` is standard output.
    pub fn new(path: impl Into<PathBuf>, inputs: &[&Input]) -> Result<Self, FileError> {
        let path = path.into();
        let fail = |message: &str| Err(FileError::new(&path, Problem::content(message)));
        let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if path.is_dir() && path != Path::new("-") {
            return fail("this is a folder; name a file to write");
        } else if path == Path::new("-")
            || path.starts_with("/dev") && !path.starts_with("/dev/shm")
            || path.exists() && !path.is_file()
        {
            return Ok(Self { path, target: None });
        } else if inputs
            .iter()
            .any(|input| fs::canonicalize(input.file()).is_ok_and(|input| input == target))
        {
            return fail("this is one of the inputs; write somewhere else");
        } else if let Err(error) = temporary_beside(&target) {
            return fail(&format!("cannot write there ({}); does its folder exist?", error.kind()));
        }
        Ok(Self { path, target: Some(target) })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file, gzipped if its name ends in `.gz`. If that fails, an earlier one stays whole.
    pub fn write<E: Into<Problem>>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), FileError> {
        self.stage(write)?.commit()
    }

    fn stage<E: Into<Problem>>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Staged, FileError> {
        let fill = |file: &mut dyn Write| -> Result<(), Problem> {
            let mut buffered = BufWriter::with_capacity(1 << 18, file);
            if self.path.extension().is_some_and(|extension| extension == "gz") {
                let mut packed = BufWriter::new(flate2::write::GzEncoder::new(
                    &mut buffered,
                    flate2::Compression::fast(),
                ));
                write(&mut packed).map_err(Into::into)?;
                packed.into_inner().map_err(io::Error::from)?.finish()?;
            } else {
                write(&mut buffered).map_err(Into::into)?;
            }
            Ok(buffered.flush()?)
        };
        let staged = || match &self.target {
            None if self.path == Path::new("-") => fill(&mut io::stdout()).map(|()| None),
            None => fill(&mut File::options().append(true).open(&self.path)?).map(|()| None),
            Some(target) => {
                let mut file = temporary_beside(target)?;
                fill(file.as_file_mut())?;
                file.as_file().sync_data()?;
                Ok(Some((file.into_temp_path(), target.clone())))
            }
        };
        staged().map(Staged).map_err(|problem| FileError::new(&self.path, problem))
    }
}

impl Staged {
    fn commit(self) -> Result<(), FileError> {
        let Some((file, target)) = self.0 else { return Ok(()) };
        file.persist(&target).map_err(|failure| FileError::new(&target, failure.error))
    }
}

/// It has the permissions of the file that it will replace, or else those of any new file.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file =
        tempfile::Builder::new().prefix(".tara-").make_in(folder, |path| File::create_new(path))?;
    if let Ok(earlier) = fs::metadata(target) {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    Ok(file)
}

/// A folder of results. No file takes its place until all of them are written.
#[derive(Debug)]
pub struct OutputFolder {
    path: PathBuf,
    inputs: Vec<Input>,
    staged: Vec<Staged>,
}

impl OutputFolder {
    /// Makes the folder, and checks that the files with these names can be written in it.
    pub fn new(
        path: impl Into<PathBuf>,
        names: &[&str],
        inputs: &[&Input],
    ) -> Result<Self, FileError> {
        let path = path.into();
        if path == Path::new("-") || path.exists() && !path.is_dir() {
            return Err(FileError::new(
                &path,
                Problem::content("this is a file; name a folder to write in"),
            ));
        }
        fs::create_dir_all(&path).map_err(|error| FileError::new(&path, error))?;
        names.iter().try_for_each(|name| OutputFile::new(path.join(name), inputs).map(drop))?;
        Ok(Self { path, inputs: inputs.iter().copied().cloned().collect(), staged: Vec::new() })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes one file, under a temporary name.
    pub fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let file = OutputFile::new(self.path.join(name), &self.inputs.iter().collect::<Vec<_>>())?;
        self.staged.push(file.stage(write)?);
        Ok(())
    }

    /// Gives every file its name. Dropping the folder instead leaves it as it was.
    pub fn commit(self) -> Result<(), FileError> {
        self.staged.into_iter().try_for_each(Staged::commit)
    }
}

/// A [`Cache`] that is a folder of files. The folder can be deleted at any time.
#[derive(Clone, Debug)]
pub struct DiskCache(PathBuf);

impl DiskCache {
    /// The folder is made when something is first put in it.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }
}

impl Cache for DiskCache {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        fs::read(self.0.join(key)).ok()
    }

    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let write = || {
            let mut folder = OutputFolder::new(&self.0, &[], &[])?;
            folder.add(key, |file| file.write_all(bytes))?;
            folder.commit()
        };
        write().map_err(io::Error::other)
    }
}
