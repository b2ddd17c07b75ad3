//! A web server on loopback whose files a test chooses, and may cut short.

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use outpost_e2e::succeed;
use outpost_node::checksum;

/// Each file's bytes, and how many of them are sent.
type Files = Mutex<HashMap<String, (Vec<u8>, usize)>>;

pub struct Mirror {
    pub url: String,
    files: Arc<Files>,
}

impl Mirror {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, files) = (format!("http://{}", listener.local_addr().unwrap()), Arc::default());
        let served = Arc::downgrade(&files);
        thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .try_for_each(|stream| served.upgrade().map(|it| answer(stream, &it)))
        });
        Self { url, files }
    }

    pub fn put(&self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.lock().unwrap().insert(format!("/{name}"), (bytes.into(), usize::MAX));
    }

    pub fn cut(&self, name: &str) {
        let mut files = self.files.lock().unwrap();
        let (bytes, sent) = files.get_mut(&format!("/{name}")).unwrap();
        *sent = bytes.len() / 2;
    }

    /// Serves `program` as Stockfish's releases are packed. Gives its name there, and its pin.
    pub fn put_stockfish(&self, version: &str, program: &Path) -> (String, String) {
        let machine = if cfg!(target_arch = "aarch64") { "arm64" } else { "x86-64" };
        let (stem, folder) =
            (format!("stockfish-linux-{machine}-universal"), tempfile::tempdir().unwrap());
        fs::create_dir(folder.path().join("stockfish")).unwrap();
        fs::copy(program, folder.path().join("stockfish").join(&stem)).unwrap();
        succeed(
            Command::new("sh")
                .args(["-c", "tar -c stockfish | gzip -1 > packed"])
                .current_dir(&folder),
        );
        let (name, packed) = (format!("sf_{version}/{stem}.tar.gz"), folder.path().join("packed"));
        self.put(&name, fs::read(&packed).unwrap());
        (name, format!("{version}:{}", checksum(&packed).unwrap()))
    }
}

fn answer(mut stream: TcpStream, files: &Files) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: String = lines.take_while(|line| !line.is_empty()).collect();
    let files = files.lock().unwrap();
    let found = request.split(' ').nth(1).and_then(|path| files.get(path));
    let (status, bytes, sent) =
        found.map_or((404, &[][..], 0), |(bytes, sent)| (200, bytes, *sent));
    let head = format!(
        "HTTP/1.1 {status} .\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
        bytes.len()
    );
    stream.write_all(head.as_bytes()).ok();
    stream.write_all(&bytes[..sent.min(bytes.len())]).ok();
}

/// Runs a command that must fail, and gives its complaint.
#[track_caller]
pub fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The names in a folder, in order.
pub fn files_in(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten();
    let mut names =
        Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}
