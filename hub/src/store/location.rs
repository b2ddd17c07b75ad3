//! Where the store is.

use std::{fmt, path::PathBuf};

use anyhow::{Context, Result, ensure};
use outpost_protocol::Secret;
use sqlx::{ConnectOptions, PgConnection, postgres::PgConnectOptions};
use tokio::time::timeout;
use url::Url;

use super::pool::WAIT;

/// What sqlx understands. It would log any other parameter with its value, which may be a secret.
const PARAMETERS: [&str; 13] = [
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "statement-cache-capacity",
    "user",
];

/// A database.
#[derive(Debug, Clone)]
pub enum Location {
    /// SQLite.
    File(PathBuf),
    /// PostgreSQL.
    Server(Server),
}

/// A database on a PostgreSQL server. It is shown without its password.
#[derive(Clone)]
pub struct Server(Box<PgConnectOptions>);

impl Server {
    /// Reads `DATABASE_URL`. No error repeats it.
    pub fn parse(url: &Secret) -> Result<Self> {
        const EXPECTED: &str = "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE, \
            with any / ? # or @ in the password percent-encoded";
        let mut url = Url::parse(url.expose().trim()).context(EXPECTED)?;
        // An `@` after the host means that part of the password was taken for something else.
        let rest = [Some(url.path()), url.query(), url.fragment()];
        let split_well = !rest.into_iter().flatten().any(|part| part.contains('@'));
        let postgres = matches!(url.scheme(), "postgres" | "postgresql") && url.has_authority();
        ensure!(postgres && split_well, EXPECTED);

        let (known, unknown): (Vec<_>, Vec<_>) =
            url.query_pairs().into_owned().partition(|(name, _)| PARAMETERS.contains(&&**name));
        for (name, _) in unknown {
            tracing::warn!("DATABASE_URL's parameter {name} is ignored");
        }
        url.query_pairs_mut().clear().extend_pairs(known);
        let options = PgConnectOptions::from_url(&url).context("DATABASE_URL is not valid")?;
        let name = options.get_application_name().unwrap_or("outpost-hub").to_owned();
        Ok(Self(Box::new(options.application_name(&name))))
    }

    pub(super) fn options(&self) -> PgConnectOptions {
        (*self.0).clone()
    }

    /// One connection. Unlike a pool, this says why there is none.
    pub(super) async fn connect(&self) -> Result<PgConnection> {
        let connection = timeout(WAIT * 2, self.0.connect()).await.context("it does not answer");
        connection.and_then(|it| Ok(it?)).map_err(|error| {
            let cure = certificate_cure(&error.to_string()).map(|cure| format!(" ({cure})"));
            error.context(format!("cannot connect to {self}{}", cure.unwrap_or_default()))
        })
    }
}

/// The TLS library is stricter than `psql`, and names only the rule that a certificate breaks.
fn certificate_cure(error: &str) -> Option<&'static str> {
    let cures = [
        (
            "UnsupportedCertVersion",
            "the server's certificate is of X.509 version 1: issue it again \
            with an extension, such as `openssl req -addext subjectAltName=DNS:HOST`",
        ),
        (
            "CaUsedAsEndEntity",
            "the server's certificate is marked as an authority's, as self-signed \
            ones are: issue it again with `-addext basicConstraints=CA:FALSE`",
        ),
        (
            "UnknownIssuer",
            "nothing trusted here has signed the server's certificate: name its \
            issuer's file, or its own if it is self-signed, with sslrootcert=FILE",
        ),
        ("not valid for name", "the server's certificate must list this host under subjectAltName"),
    ];
    cures.into_iter().find(|(rule, _)| error.contains(rule)).map(|(_, cure)| cure)
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, port) = (self.0.get_username(), self.0.get_port());
        let host = self.0.get_socket().map_or(self.0.get_host().into(), |it| it.to_string_lossy());
        write!(f, "postgres://{user}@{host}:{port}/{}", self.0.get_database().unwrap_or(user))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_never_shown() {
        let show = |url| match Server::parse(&Secret::new(url)) {
            Ok(server) => format!("{server:?}"),
            Err(error) => format!("{error:#}"),
        };
        for good in [
            "postgres://hub:hunter2@db:5433/chess",
            "postgresql://hub@db:5433/chess?password=hunter2&sslmode=require",
            "postgres://hub:hunter2%2F%40@db:5433/chess?sslpassword=hunter2",
        ] {
            assert_eq!(show(good), "postgres://hub@db:5433/chess");
        }
        for bad in [
            "hunter2",
            "postgres:hunter2",
            "mysql://hub:hunter2@db/chess",
            "postgres://hub:hunter2/x@db/chess",
            "postgres://hub:1/hunter2@db/chess",
            "postgres://hub:1?hunter2@db/chess",
            "postgres://hub:hunter2@db/chess?sslmode=maybe",
        ] {
            let shown = show(bad);
            assert!(shown.starts_with("DATABASE_URL") && !shown.contains("hunter2"), "{shown}");
        }
    }
}
