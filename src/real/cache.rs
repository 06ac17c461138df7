//! Folders of built things, in the user's cache folder.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::Failure;

/// Files to write: each a relative path, and the contents.
pub(super) type Files = Vec<(String, String)>;

/// Where builds are kept. Any number of commands may share it, and it may be deleted between them.
#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// `awaitlab/builds` in the user's cache folder.
    pub fn of_user() -> Result<Self, Failure> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|cause| Failure::System(format!("find a cache folder: {cause}")))?;
        Self::at(&folders.cache_dir().join("awaitlab").join("builds"))
    }

    /// A cache in this folder, which is made if need be.
    pub fn at(folder: &Path) -> Result<Self, Failure> {
        let made = fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder));
        made.map(Self).map_err(|cause| Failure::io("create", folder, cause))
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new folder with these files, which is deleted when it is dropped.
    pub(super) fn scratch(&self, files: &Files) -> Result<TempDir, Failure> {
        let folder =
            TempDir::with_prefix_in("scratch-", &self.0).map_err(|cause| Failure::io("write in", &self.0, cause))?;
        for (name, contents) in files {
            let path = folder.path().join(name);
            let written =
                fs::create_dir_all(path.parent().expect("it is in a folder")).and_then(|()| fs::write(&path, contents));
            written.map_err(|cause| Failure::io("write", &path, cause))?;
        }
        Ok(folder)
    }

    /// The folder in which `build` has worked on these files, now or earlier. `tools` names all else that matters.
    ///
    /// A folder gets its name only when it is complete, so no command sees another's unfinished work.
    pub(super) fn built(
        &self,
        tools: &str,
        files: &Files,
        build: impl FnOnce(&Path) -> Result<(), Failure>,
    ) -> Result<PathBuf, Failure> {
        let digest = Sha256::digest(format!("{:?}", (env!("CARGO_PKG_VERSION"), tools, files)));
        let path = self.0.join(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
        if !path.exists() {
            let scratch = self.scratch(files)?;
            build(scratch.path())?;
            if let Err(cause) = fs::rename(scratch.path(), &path)
                && !path.exists()
            {
                return Err(Failure::io("create", &path, cause));
            }
        }
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(contents: &str) -> Files {
        vec![("src/a".into(), contents.into())]
    }

    #[test]
    fn a_build_is_reused_only_for_the_same_files_and_tools() {
        let folder = TempDir::new().unwrap();
        let cache = Cache::at(folder.path()).unwrap();
        let fail = |_: &Path| Err(Failure::Interrupted);
        assert!(cache.built("1", &files("x"), fail).is_err());
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
        let path = cache.built("1", &files("x"), |_| Ok(())).unwrap();
        assert_eq!(cache.built("1", &files("x"), fail), Ok(path));
        assert!(cache.built("2", &files("x"), fail).is_err() && cache.built("1", &files("y"), fail).is_err());
    }

    #[test]
    fn the_loser_of_a_race_uses_the_winners_build() {
        let folder = TempDir::new().unwrap();
        let cache = Cache::at(folder.path()).unwrap();
        let path = cache.built("1", &files("x"), |_| cache.built("1", &files("x"), |_| Ok(())).map(drop)).unwrap();
        assert_eq!(fs::read_to_string(path.join("src/a")).unwrap(), "x");
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 1);
    }
}
