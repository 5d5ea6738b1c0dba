//! Files on the desktop, for the command line and the window alike.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use base::text::MOST_FILE_BYTES;

/// Reads just past the size limit and no further, so that a huge file is refused quickly.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MOST_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn unreadable(error: io::Error) -> String {
    format!("It cannot be read: {error}. Check the name and the folder.")
}

/// Replaces the file wholly or not at all, and makes its folder if need be. The file keeps its permissions.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file behind it that is replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if let Some(permissions) = &permissions {
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        // Being allowed to replace a file is not being allowed to write to it.
        File::options().write(true).open(path)?;
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but work that is handed in must be readable by others.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder)?;
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |old| file.as_file().set_permissions(old))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write(path, bytes).map_err(|error| {
        format!(
            "{} cannot be written: {error}. Choose another place.",
            path.display()
        )
    })
}

/// A report replaces only an earlier report.
pub fn check_report_place(path: &Path) -> Result<(), String> {
    let is_free = match fs::metadata(path) {
        Ok(there) => {
            there.is_file()
                && read(path).is_ok_and(|old| old.is_empty() || base::page::is_ours(&old))
        }
        Err(_) => !bundle::path::is_program(&path.to_string_lossy()),
    };
    if is_free {
        return Ok(());
    }
    Err(format!(
        "The report would replace {}, which platlab did not write. Name it like: --report class.html",
        path.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_only_file_is_left_alone_and_another_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.py");
        write(&path, b"first").unwrap();
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o710)).unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        write(&path, b"second").unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions(), permissions);
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(save(&path, b"third").unwrap_err().contains("read-only"));
        assert_eq!(fs::read(&path).unwrap(), b"second");
    }
}
