//! Turns an operation into an API route, an OpenAPI entry, and a page or a form.
//!
//! Every one of them passes through [`Call::admit`], and every form through [`Visit::form`].

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::{Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
    routing::{MethodFilter, get, on, post},
};
use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};
use outpost_portal::{Frame, Notice, Page, model::Pool};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{
    API, PAGES, Portal,
    call::Call,
    input::{Input, Nothing, Pairs},
    openapi::OpenApi,
    refusal::Result,
    views,
    visit::{Body, Visit, route_id},
};
use crate::store::PassKind;

/// An operation whose own types are out of sight.
type Erased<T> = Arc<dyn Fn(Call, &Input) -> BoxFuture<'static, Result<T>> + Send + Sync>;
type Painter = Box<dyn FnOnce(&Frame) -> Page + Send>;

/// An `async fn(Call, I) -> Result<O>`.
pub trait Operation<I, O>: Copy + Send + Sync + 'static {
    fn erase<T>(self, finish: impl Fn(O) -> T + Copy + Send + Sync + 'static) -> Erased<T>;

    fn describe(self, document: &mut OpenApi, method: &Method, path: &str, summary: &str);
}

impl<F, Answer, I, O> Operation<I, O> for F
where
    F: Fn(Call, I) -> Answer + Copy + Send + Sync + 'static,
    Answer: Future<Output = Result<O>> + Send + 'static,
    I: DeserializeOwned + JsonSchema + Send + 'static,
    O: JsonSchema,
{
    fn erase<T>(self, finish: impl Fn(O) -> T + Copy + Send + Sync + 'static) -> Erased<T> {
        Arc::new(move |call, input| {
            let input = input.read::<I>();
            async move { self(call, input?).map_ok(finish).await }.boxed()
        })
    }

    fn describe(self, document: &mut OpenApi, method: &Method, path: &str, summary: &str) {
        document.add::<I, O>(method, path, summary);
    }
}

/// What an operation gives.
pub trait Output: Serialize + Send + 'static {}

impl<O: Serialize + Send + 'static> Output for O {}

/// A page that forms are on, and that is shown again when one of them is refused.
#[derive(Clone)]
pub struct Screen {
    path: &'static str,
    load: Erased<Painter>,
}

/// What a browser sees after its form has worked.
pub enum Then<O> {
    /// The page that the form was on.
    Back(Notice),
    /// Another page.
    Go(&'static str, Notice),
    /// A page that shows the output once, and that a reload leaves for the given address, or
    /// else for the form's page.
    Show(fn(&O, &Frame) -> Page, fn(&O) -> Option<String>),
}

enum Outcome {
    Redirect(Option<String>, Notice),
    Page(Option<String>, Painter),
}

pub struct Routes {
    router: Router<Arc<Portal>>,
    document: OpenApi,
}

impl Routes {
    pub fn new() -> Self {
        Self { router: Router::new(), document: OpenApi::new() }
    }

    /// Something to read, as a page and as JSON.
    pub fn read<I, O: Output>(
        &mut self,
        path: &'static str,
        summary: &str,
        operation: impl Operation<I, O>,
        page: fn(&O, &Frame) -> Page,
    ) -> Screen {
        self.api(&Method::GET, path, summary, operation);
        self.page(path, operation, page)
    }

    /// A page that holds only a form, and so has no twin in the API.
    pub fn page<I, O: Output>(
        &mut self,
        path: &'static str,
        operation: impl Operation<I, O>,
        page: fn(&O, &Frame) -> Page,
    ) -> Screen {
        let screen = Screen { path, load: operation.erase(move |output| painter(page, output)) };
        self.mount_page(screen.clone());
        screen
    }

    /// Something to read as JSON, which a browser saves as `file`.
    pub fn download<I, O: Output>(
        &mut self,
        path: &'static str,
        summary: &str,
        operation: impl Operation<I, O>,
        file: &str,
    ) {
        self.api(&Method::GET, path, summary, operation);
        let load = operation.erase(as_json);
        let headers = [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file}\""))];
        let handler = move |visit: Visit| async move {
            let answer = open(&visit, path, &load, visit.query.clone()).await;
            answer.map_or_else(
                |refusal| visit.refuse(&refusal),
                |json| (headers, json).into_response(),
            )
        };
        self.mount(PAGES, path, get(handler));
    }

    /// A change, in the API and as a form on `screen`. Forms can only post, so the form of a
    /// `DELETE` goes to `path/delete`.
    pub fn change<I, O: Output>(
        &mut self,
        (method, path): (Method, &'static str),
        summary: &str,
        operation: impl Operation<I, O>,
        screen: &Screen,
        then: Then<O>,
    ) {
        self.api(&method, path, summary, operation);
        let submit = match then {
            Then::Back(notice) => operation.erase(move |_| Outcome::Redirect(None, notice)),
            Then::Go(to, notice) => {
                operation.erase(move |_| Outcome::Redirect(Some(to.to_owned()), notice))
            }
            Then::Show(page, address) => operation
                .erase(move |output| Outcome::Page(address(&output), painter(page, output))),
        };
        let suffix = if method == Method::DELETE { "/delete" } else { "" };
        self.mount_form(format!("{path}{suffix}"), submit, screen.clone());
    }

    /// The router, with the two API routes that need no key.
    pub fn finish(mut self) -> Router<Arc<Portal>> {
        self.document.add::<Nothing, Pool>(&Method::GET, "/pool", "Show the pool's size")["security"] =
            json!([]);
        let pool = async |State(portal): State<Arc<Portal>>| views::pool(&portal).await.map(Json);
        self.mount(API, "/pool", get(pool));
        let document = Json(Arc::new(self.document.finish()));
        self.router.route(&format!("{API}/openapi.json"), get(document))
    }

    fn api<I, O: Output>(
        &mut self,
        method: &Method,
        path: &'static str,
        summary: &str,
        operation: impl Operation<I, O>,
    ) {
        operation.describe(&mut self.document, method, path, summary);
        self.mount_api(method, path, operation.erase(as_json));
    }

    fn mount_api(&mut self, method: &Method, path: &'static str, run: Erased<Response>) {
        let is_change = method != Method::GET;
        let handler = move |State(portal): State<Arc<Portal>>, mut parts: Parts, body: Body| async move {
            let id = route_id(&mut parts).await;
            let call = Call::open(&portal, PassKind::Key, bearer(&parts), &parts.headers, &id)
                .await?
                .admit(path, is_change)?;
            let query = || Input::Pairs(Pairs::parse(parts.uri.query().unwrap_or_default()));
            run(call, &if is_change { Input::Json(body?) } else { query() }).await
        };
        let filter =
            MethodFilter::try_from(method.clone()).expect("the catalogue uses ordinary methods");
        self.mount(API, path, on(filter, handler));
    }

    fn mount_page(&mut self, Screen { path, load }: Screen) {
        let handler = move |visit: Visit| async move {
            let page = open(&visit, path, &load, visit.query.clone()).await;
            page.map_or_else(|refusal| visit.refuse(&refusal), |paint| visit.show(paint))
        };
        self.mount(PAGES, path, get(handler));
    }

    fn mount_form(&mut self, path: String, submit: Erased<Outcome>, screen: Screen) {
        let route = path.clone();
        let handler = move |mut visit: Visit, body: Body| async move {
            let answer = submit_form(&mut visit, body, &path, &submit, &screen).await;
            answer.unwrap_or_else(|refusal| visit.refuse(&refusal))
        };
        self.mount(PAGES, &route, post(handler));
    }

    fn mount(
        &mut self,
        prefix: &str,
        path: &str,
        handler: axum::routing::MethodRouter<Arc<Portal>>,
    ) {
        self.router = std::mem::take(&mut self.router).route(&format!("{prefix}{path}"), handler);
    }
}

async fn open<T>(visit: &Visit, path: &str, load: &Erased<T>, query: Pairs) -> Result<T> {
    load(visit.call.clone()?.admit(path, false)?, &Input::Pairs(query)).await
}

async fn submit_form(
    visit: &mut Visit,
    body: Body,
    path: &str,
    submit: &Erased<Outcome>,
    screen: &Screen,
) -> Result<Response> {
    let call = visit.call.clone()?;
    let form = visit.form(body)?;
    let on_this = |path: &str| format!("{PAGES}{}", path.replace("{id}", &visit.id));
    let (action, home) = (on_this(path), on_this(screen.path));
    let from = Some(form.get("from")).filter(|from| is_own_page(from)).unwrap_or(&home).to_owned();

    let outcome =
        async { submit(call.admit(path, true)?, &Input::Pairs(form.clone())).await }.await;
    Ok(match outcome {
        Ok(Outcome::Redirect(to, notice)) => {
            Redirect::to(&notice.added_to(&to.unwrap_or(from))).into_response()
        }
        Ok(Outcome::Page(address, paint)) => {
            visit.address = address.unwrap_or(from);
            visit.show(paint)
        }
        Err(refusal) if refusal.can_be_retried() => {
            let page = open(visit, screen.path, &screen.load, Pairs::default()).await;
            let paint = page.map_err(|_| refusal.clone())?;
            visit.address = home;
            visit.show_again(action, form, refusal, paint)
        }
        Err(refusal) => return Err(refusal),
    })
}

fn is_own_page(address: &str) -> bool {
    address.starts_with("/portal/")
        && !address.contains("..")
        && address.bytes().all(|byte| byte.is_ascii_graphic())
}

fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, key) = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(key)
}

fn painter<O: Output>(page: fn(&O, &Frame) -> Page, output: O) -> Painter {
    Box::new(move |frame| page(&output, frame))
}

fn as_json<O: Output>(output: O) -> Response {
    if size_of::<O>() == 0 {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(output).into_response()
    }
}
