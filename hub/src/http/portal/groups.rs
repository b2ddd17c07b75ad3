//! What an operator does with a group of tokens at once.

use outpost_hub_core::TokenEntry;
use outpost_portal::model::IssuedTokens;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    call::Call,
    input,
    listing::ListQuery,
    tokens::{
        self, ids,
        request::{GroupRequest, MAX_NAMES, TokenLimits},
    },
};
use crate::{
    http::error::{ApiError, ApiResult},
    store::NewToken,
};

/// The tokens that a group's list shows.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Selection {
    /// The group's name.
    group: String,
    /// Only the tokens that the list finds for this text.
    search: Option<String>,
    /// How many tokens that is. If given, nothing is done unless it is right.
    count: Option<usize>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct GroupSettings {
    #[serde(flatten)]
    selection: Selection,
    #[serde(flatten)]
    limits: TokenLimits,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct LadderSetting {
    /// The group's name; without it, all your tokens.
    group: Option<String>,
    /// Whether its members see each other's ratings.
    #[serde(default)]
    ladder: bool,
}

pub async fn set_ladder(
    call: Call,
    LadderSetting { group, ladder }: LadderSetting,
) -> ApiResult<()> {
    if group.is_some() && !call.own_tokens().any(|token| token.group == group) {
        return Err(ApiError::not_found("group"));
    }
    Ok(call.portal.registry.store().set_ladder(call.operator.id, group.as_deref(), ladder).await?)
}

pub async fn add(call: Call, request: GroupRequest) -> ApiResult<IssuedTokens> {
    let (group, news) = request.validate(call.operator.id)?;
    let added = call.portal.registry.tokens().add_many(call.actor(), &news).await?;
    let issue = |(token, new): (_, &NewToken)| {
        tokens::issued(&call, token, new.label.as_str(), new.expires_at)
    };
    Ok(IssuedTokens {
        group: group.to_string(),
        tokens: added.iter().zip(&news).map(issue).collect(),
    })
}

pub async fn update(call: Call, settings: GroupSettings) -> ApiResult<()> {
    let members = settings.selection.in_use(&call)?;
    let group = input::name("group", &settings.selection.group)?;
    let news = members.iter().map(|token| {
        let label = input::name("label", &token.label)?;
        settings.limits.token(call.operator.id, label, Some(group.clone()), token.expires_at)
    });
    let news = news.collect::<ApiResult<Vec<_>>>()?;
    Ok(call.portal.registry.tokens().update_many(call.actor(), &ids(&members), &news).await?)
}

pub async fn reissue(call: Call, selection: Selection) -> ApiResult<IssuedTokens> {
    let members = selection.in_use(&call)?;
    if members.len() > MAX_NAMES {
        let problem =
            format!("at most {MAX_NAMES} tokens can be reissued at once: search for some");
        return Err(ApiError::conflict(&problem));
    }
    Ok(IssuedTokens { tokens: tokens::reissue_all(&call, &members).await?, group: selection.group })
}

pub async fn revoke(call: Call, selection: Selection) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().revoke(call.actor(), &ids(&selection.members(&call)?)).await?)
}

pub async fn delete(call: Call, selection: Selection) -> ApiResult<()> {
    Ok(call.portal.registry.tokens().delete(call.actor(), &ids(&selection.members(&call)?)).await?)
}

impl Selection {
    fn members<'a>(&self, call: &'a Call) -> ApiResult<Vec<&'a TokenEntry>> {
        let members =
            tokens::matching(call, Some(&self.group), &ListQuery::searching(self.search.clone()));
        match (members.len(), self.count) {
            (0, _) => Err(ApiError::not_found("group")),
            (found, Some(count)) if found != count => Err(ApiError::conflict(&format!(
                "nothing was done, because the number of these tokens is now {found}, not {count}"
            ))),
            _ => Ok(members),
        }
    }

    fn in_use<'a>(&self, call: &'a Call) -> ApiResult<Vec<&'a TokenEntry>> {
        let mut members = self.members(call)?;
        members.retain(|token| token.revoked_at.is_none());
        if members.is_empty() {
            Err(ApiError::conflict("all these tokens are revoked"))
        } else {
            Ok(members)
        }
    }
}
