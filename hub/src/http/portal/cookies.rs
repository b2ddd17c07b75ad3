//! The portal's cookies.

use std::time::Duration;

use axum::{
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use axum_extra::extract::cookie::{Cookie, SameSite};

pub const SESSION: &str = "outpost_session";
pub const LICHESS: &str = "outpost_lichess";
const LANGUAGE: &str = "outpost_language";

/// The cookies that came with a request.
#[derive(Debug)]
pub struct Cookies {
    https: bool,
    received: Vec<Cookie<'static>>,
}

impl Cookies {
    /// `CookieJar` would not do. It drops a whole header if another program's cookie is not ASCII,
    /// and it decodes names, so that `%5F_Host-`, which any host may set, would pass for `__Host-`.
    pub fn read(headers: &HeaderMap, https: bool) -> Self {
        let lines = headers.get_all(header::COOKIE).into_iter();
        let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
        let received = lines.flat_map(Cookie::split_parse).flatten().map(Cookie::into_owned);
        Self { https, received: received.filter(|cookie| !cookie.value().is_empty()).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.exactly(&self.full_name(name))
    }

    /// Scripts set it, and planting it does no harm, so it has no prefix.
    pub fn language(&self) -> Option<&str> {
        self.exactly(LANGUAGE)
    }

    fn exactly(&self, name: &str) -> Option<&str> {
        self.received.iter().find(|cookie| cookie.name() == name).map(Cookie::value)
    }

    /// Adds a cookie to `response`.
    pub fn set(&self, response: Response, name: &str, value: &str, life: Duration) -> Response {
        let cookie = Cookie::build((self.full_name(name), value))
            .path("/")
            .max_age(life.try_into().unwrap_or_default())
            .http_only(true)
            .same_site(SameSite::Lax);
        let secure = if self.https { "; Secure" } else { "" };
        (AppendHeaders([(header::SET_COOKIE, format!("{cookie}{secure}"))]), response)
            .into_response()
    }

    pub fn remove(&self, response: Response, name: &str) -> Response {
        self.set(response, name, "", Duration::ZERO)
    }

    /// Under https the prefix keeps a neighbouring host from planting the cookie.
    fn full_name(&self, name: &str) -> String {
        if self.https { format!("__Host-{name}") } else { name.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn read(line: &[u8], https: bool) -> Cookies {
        let line = HeaderValue::from_bytes(line).unwrap();
        Cookies::read(&HeaderMap::from_iter([(header::COOKIE, line)]), https)
    }

    #[test]
    fn other_programs_cookies_do_not_hide_ours() {
        let cookies = read(b"other=\xff; flag; outpost_session=; outpost_session=ours", false);
        assert_eq!(cookies.get(SESSION), Some("ours"));
    }

    #[test]
    fn under_https_only_the_exact_prefixed_name_counts() {
        let line = b"outpost_session=a; %5F_Host-outpost_session=b; __Host-outpost_session=c";
        assert_eq!(read(line, true).get(SESSION), Some("c"));
    }

    #[test]
    fn a_cookie_is_added_beside_those_already_set() {
        let cookies = read(b"", true);
        let response = cookies.set(().into_response(), SESSION, "a", Duration::from_secs(60));
        let response = cookies.remove(response, LICHESS);
        assert_eq!(
            Vec::from_iter(response.headers().get_all(header::SET_COOKIE)),
            [
                "__Host-outpost_session=a; HttpOnly; SameSite=Lax; Path=/; Max-Age=60; Secure",
                "__Host-outpost_lichess=; HttpOnly; SameSite=Lax; Path=/; Max-Age=0; Secure",
            ]
        );
    }
}
