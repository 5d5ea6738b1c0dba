//! Marking a class with the real program, from a zip on the disk. Memory is measured only on Linux.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use zip::write::SimpleFileOptions;

use super::check::{SLIPS, STAGE_11, with_slip};

const PICTURES: usize = 8;
const PICTURE_BYTES: usize = 256 << 10;

/// Every other pupil has a slip, and no two have the same files.
fn write_class(path: &Path, pupils: usize, pictures: usize) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(io::BufWriter::new(fs::File::create(path)?));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut chance = rand_mt::Mt::new(1);
    for pupil in 0..pupils {
        let folder = format!("Pupil {pupil}_{pupil}_assignsubmission_file");
        let source = match pupil % 2 {
            0 => STAGE_11.into(),
            _ => with_slip(SLIPS[pupil / 2 % SLIPS.len()]),
        };
        zip.start_file(format!("{folder}/platformer.py"), stored)?;
        write!(zip, "{source}# {pupil}")?;
        for picture in 0..pictures {
            let mut noise = vec![0; PICTURE_BYTES];
            chance.fill_bytes(&mut noise);
            zip.start_file(format!("{folder}/art/{picture}.png"), stored)?;
            zip.write_all(&noise)?;
        }
    }
    zip.finish()?.flush()
}

/// Seconds, and the most megabytes in memory.
fn mark(pupils: usize, pictures: usize) -> io::Result<[f64; 2]> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [zip, marks] =
        ["zip", "csv"].map(|ending| folder.join(format!("class-of-{pupils}.{ending}")));
    write_class(&zip, pupils, pictures)?;
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_platlab"));
    let command = command.args(["mark", "--homework", "11"]).arg(&zip);
    let mut marking = command
        .stdout(fs::File::create(&marks)?)
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = f64::NAN;
    while marking.try_wait()?.is_none() {
        let status =
            fs::read_to_string(format!("/proc/{}/status", marking.id())).unwrap_or_default();
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = line
            .and_then(|size| size.trim().parse().ok())
            .map_or(peak, |size: f64| size / 1000.0);
        thread::sleep(Duration::from_millis(20));
    }
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(
        fs::read_to_string(marks)?.matches(",done,").count(),
        pupils / 2,
        "the time of wrong marks means nothing"
    );
    Ok([seconds, peak])
}

pub fn rows() -> io::Result<Vec<(&'static str, f64)>> {
    let ([small, _], [large, peak]) = (mark(30, 0)?, mark(300, PICTURES)?);
    Ok(vec![
        ("mark: 30 programs, half with slips, s", small),
        ("mark: 300 with 2 MB of pictures each, s", large),
        ("mark: the same, MB", peak),
    ])
}
