//! Asks Lichess who someone is: OAuth2 with PKCE, one look-up, and the token is revoked.

use std::time::Duration;

use anyhow::Context;
use oauth2::{
    AuthUrl, AuthorizationCode, ClientId, CsrfToken, EndpointNotSet, EndpointSet,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, TokenResponse, TokenUrl, basic::BasicClient,
};
use serde::Deserialize;
use url::Url;

use crate::{config::PortalSettings, registry::LichessAccount};

const TIMEOUT: Duration = Duration::from_secs(10);

type OAuthClient =
    BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

#[derive(Debug, Clone, Copy)]
pub struct LichessOAuth<'a> {
    site: &'a Url,
    /// The account that becomes an administrator.
    admin: Option<&'a str>,
}

/// What the browser holds on to while it is at Lichess.
#[derive(Debug)]
pub struct OAuthAttempt {
    pub state: String,
    pub verifier: String,
}

#[derive(Deserialize)]
struct LichessProfile {
    id: String,
    username: String,
}

impl<'a> LichessOAuth<'a> {
    /// None if signing in with Lichess is off.
    pub fn configured(settings: &'a PortalSettings) -> Option<Self> {
        Some(Self {
            site: settings.lichess_url.as_ref()?,
            admin: settings.hub_admin_lichess.as_deref(),
        })
    }

    /// Where to send a browser that is to come back to `origin`.
    pub fn begin(self, origin: &str) -> anyhow::Result<(Url, OAuthAttempt)> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (url, state) = self
            .client(origin)?
            .authorize_url(CsrfToken::new_random)
            .set_pkce_challenge(challenge)
            .url();
        Ok((url, OAuthAttempt { state: state.into_secret(), verifier: verifier.into_secret() }))
    }

    /// Whose `code` it is.
    pub async fn finish(
        self,
        origin: &str,
        attempt: OAuthAttempt,
        code: &str,
    ) -> anyhow::Result<LichessAccount> {
        let http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(TIMEOUT)
            .user_agent(concat!("Outpost/", env!("CARGO_PKG_VERSION")))
            .build()?;
        let client = self.client(origin)?;
        let exchange = client.exchange_code(AuthorizationCode::new(code.to_owned()));
        let exchange = exchange.set_pkce_verifier(PkceCodeVerifier::new(attempt.verifier));
        let grant = exchange.request_async(&http).await.context("it gave no token")?;
        let token = grant.access_token().secret();

        let lookup = http.get(self.at("api/account")).bearer_auth(token);
        let profile =
            async { lookup.send().await?.error_for_status()?.json::<LichessProfile>().await }.await;
        let revocation = http.delete(self.at("api/token")).bearer_auth(token);
        if let Err(error) = revocation.send().await.and_then(reqwest::Response::error_for_status) {
            tracing::warn!("Lichess did not revoke a sign-in's token: {error}");
        }

        let profile = profile.context("it did not say whose the token is")?;
        let id = profile.id.to_lowercase();
        let admin = self.admin.is_some_and(|admin| admin.trim().eq_ignore_ascii_case(&id));
        Ok(LichessAccount { admin, id, name: profile.username.parse()? })
    }

    fn client(self, origin: &str) -> anyhow::Result<OAuthClient> {
        Ok(BasicClient::new(ClientId::new(origin.to_owned()))
            .set_auth_uri(AuthUrl::new(self.at("oauth"))?)
            .set_token_uri(TokenUrl::new(self.at("api/token"))?)
            .set_redirect_uri(RedirectUrl::new(format!("{origin}/portal/lichess/callback"))?))
    }

    fn at(self, path: &str) -> String {
        format!("{}/{path}", self.site.as_str().trim_end_matches('/'))
    }
}
