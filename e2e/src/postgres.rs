//! A private PostgreSQL server.

use std::{
    fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::OnceLock,
};

use crate::tool;

/// Fast rather than durable, and reachable on loopback alone.
const SETTINGS: &str = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\n\
    fsync = off\nfull_page_writes = off\nshared_buffers = 16MB\nmax_connections = 200\njit = off\n";

/// Waits for its input to close, so it tidies up even after a test that is killed.
const WARDEN: &str = r#"read -r _; "$0" stop --pgdata "$1/data" --mode immediate; rm -rf "$1""#;

/// A running server, which is stopped and deleted when this is dropped or the process ends.
#[derive(Debug)]
pub struct Postgres {
    /// Its port on 127.0.0.1.
    pub port: u16,
    /// The password of its user, `outpost`.
    pub password: String,
    programs: PathBuf,
    home: PathBuf,
    warden: Child,
}

impl Postgres {
    /// The server that this process's tests share, since making one takes a second. None, and the
    /// test is skipped, if PostgreSQL is not installed.
    pub fn shared() -> Option<&'static Self> {
        static SHARED: OnceLock<Postgres> = OnceLock::new();
        let initdb = tool("initdb")?;
        Some(SHARED.get_or_init(|| Self::create(&initdb)))
    }

    /// A server of the test's own, which it may stop.
    pub fn start() -> Option<Self> {
        Some(Self::create(&tool("initdb")?))
    }

    fn create(initdb: &Path) -> Self {
        let programs = initdb.canonicalize().unwrap().parent().unwrap().to_owned();
        let home = tempfile::tempdir().unwrap().keep();
        let mut warden = unprivileged(&home, "sh".as_ref());
        warden.args(["-c", WARDEN]).arg(programs.join("pg_ctl")).arg(&home);
        warden.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let password = format!("{:032x}", rand::random::<u128>());
        let mut server =
            Self { port: 1, password, programs, home, warden: warden.spawn().unwrap() };

        fs::write(server.home.join("password"), &server.password).unwrap();
        let flags = "--username=outpost --pwfile=password --auth=password --encoding=UTF8 --no-locale --no-sync";
        server.run("initdb", &flags.split(' ').collect::<Vec<_>>()).unwrap();
        fs::write(server.home.join("data/postgresql.auto.conf"), SETTINGS).unwrap();
        // Another test may take the port between finding it free and listening on it.
        let started = (0..3).any(|_| {
            server.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            server.launch().is_ok()
        });
        assert!(started, "{:?}", fs::read_to_string(server.home.join("log")));
        server
    }

    /// Creates an empty database, and gives its `DATABASE_URL`.
    pub fn new_database(&self) -> String {
        let name = format!("hub_{:08x}", rand::random::<u32>());
        self.run("createdb", &[&name]).unwrap();
        format!("postgres://outpost:{}@127.0.0.1:{}/{name}", self.password, self.port)
    }

    /// The id of the process whose children do its work.
    pub fn id(&self) -> u32 {
        let file = fs::read_to_string(self.home.join("data/postmaster.pid")).unwrap();
        file.lines().next().unwrap().parse().unwrap()
    }

    /// Restarts it with TLS, under the certificate that a shell `script` writes to `server.crt`,
    /// with its key in `server.key`. Gives the certificate's file.
    pub fn use_certificate(&self, script: &str) -> PathBuf {
        let script = format!("cd data && {script} && echo 'ssl = on' >> postgresql.auto.conf");
        let output =
            unprivileged(&self.home, "sh".as_ref()).args(["-c", &script]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        self.stop();
        self.start_again();
        self.home.join("data/server.crt")
    }

    /// Ends it as a crash would.
    pub fn stop(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]).unwrap();
    }

    /// Starts it again, on the same port and with the same data.
    pub fn start_again(&self) {
        self.launch().unwrap();
    }

    fn launch(&self) -> Result<(), String> {
        self.run("pg_ctl", &["start", "--log=log"])
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Result<(), String> {
        let mut command = unprivileged(&self.home, &self.programs.join(program));
        command.env("PGDATA", self.home.join("data")).env("PGPORT", self.port.to_string());
        command
            .env("PGHOST", "127.0.0.1")
            .env("PGUSER", "outpost")
            .env("PGPASSWORD", &self.password);
        let output = command.args(arguments).output().unwrap();
        let complaint = || format!("{program}: {}", String::from_utf8_lossy(&output.stderr));
        output.status.success().then_some(()).ok_or_else(complaint)
    }
}

/// A command that runs in `home`, not as root, and sees none of the user's `PG*` settings.
fn unprivileged(home: &Path, program: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(home).env_clear().env("PATH", "/usr/bin:/bin");
    #[cfg(unix)]
    {
        use std::os::unix::{
            fs::{MetadataExt, chown},
            process::CommandExt,
        };
        const NOBODY: u32 = 65534;
        // PostgreSQL refuses to run as root.
        if [0, NOBODY].contains(&home.metadata().unwrap().uid()) {
            chown(home, Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        // Ctrl-C must not reach the warden.
        command.process_group(0);
    }
    command
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // This closes the warden's input first.
        self.warden.wait().ok();
    }
}
