//! Turns an operation into an API route, an OpenAPI entry, and a page or a form.
//!
//! Every form passes through [`PageRequest::own_form`].

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
    routing::{MethodFilter, MethodRouter, get, on},
};
use futures_util::FutureExt;
use outpost_portal::{Notice, Page, PageContext, model::PoolSummary};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    call::Call,
    input::{self, FormFields, RequestInput},
    operation::Operation,
    page_request::PageRequest,
    page_route::{get_page, post_form},
    state::Portal,
    urls::{self, API, PAGES},
    views,
};
use crate::{
    http::{
        error::{ApiError, ApiResult},
        openapi::OpenApi,
    },
    store::GrantKind,
};

const ABOUT: &str = "What the portal's pages do, for scripts. Make a key on the account page.";

/// A page whose content has been loaded.
type LoadedPage = Box<dyn FnOnce(&PageContext) -> Page + Send>;

/// A page that forms are on, and that is shown again when one of them is refused.
#[derive(Clone)]
pub struct PageWithForms {
    path: &'static str,
    load: Arc<Operation<LoadedPage>>,
}

/// What a browser sees after its form has worked.
pub enum AfterForm<O> {
    /// The page that the form was on.
    Back(Notice),
    /// Another page.
    Go(&'static str, Notice),
    /// A page that shows the output once, and that a reload leaves for the given address, or
    /// else for the form's page.
    Show(fn(&O, &PageContext) -> Page, fn(&O) -> Option<String>),
}

enum FormOutcome {
    Redirect(Option<String>, Notice),
    Page(Option<String>, LoadedPage),
}

struct FormRoute {
    path: String,
    /// Whether it replaces settings, and so could undo a change that its sender has not seen.
    replaces: bool,
    submit: Operation<FormOutcome>,
    page: PageWithForms,
}

pub struct Routes {
    router: Router<Arc<Portal>>,
    document: OpenApi,
}

impl Routes {
    pub fn new() -> Self {
        Self { router: Router::new(), document: OpenApi::new(API) }
    }

    /// Something to read, as a page and as JSON.
    pub fn read<O: Serialize + JsonSchema + Send + 'static>(
        &mut self,
        path: &'static str,
        summary: &str,
        operation: Operation<O>,
        page: fn(&O, &PageContext) -> Page,
    ) -> PageWithForms {
        self.api(&Method::GET, path, summary, &operation);
        self.page(path, operation, page)
    }

    /// A page that holds only a form, and so is not in the API.
    pub fn page<O: Send + 'static>(
        &mut self,
        path: &'static str,
        operation: Operation<O>,
        page: fn(&O, &PageContext) -> Page,
    ) -> PageWithForms {
        let load = Arc::new(operation.map(move |output| loaded(page, output)));
        self.mount_page(path, load.clone());
        PageWithForms { path, load }
    }

    /// Something to read as JSON, which a browser saves as `file`.
    pub fn download<O: Serialize + JsonSchema + 'static>(
        &mut self,
        path: &str,
        summary: &str,
        operation: Operation<O>,
        file: &'static str,
    ) {
        self.api(&Method::GET, path, summary, &operation);
        let load = Arc::new(operation.map(move |output| {
            let attachment = format!("attachment; filename=\"{file}\"");
            ([(header::CONTENT_DISPOSITION, attachment)], Json(output)).into_response()
        }));
        let handler = get_page(move |request| {
            let load = load.clone();
            async move { run_query(request, &load).await }.boxed()
        });
        self.mount(PAGES, path, handler);
    }

    /// A change, in the API and as a form on `page`. Forms can only post, so the form of a
    /// `DELETE` goes to `path/delete`.
    pub fn change<O: Serialize + JsonSchema + Send + 'static>(
        &mut self,
        (method, path): (Method, &str),
        summary: &str,
        operation: Operation<O>,
        page: &PageWithForms,
        after: AfterForm<O>,
    ) {
        self.api(&method, path, summary, &operation);
        let submit = match after {
            AfterForm::Back(notice) => operation.map(move |_| FormOutcome::Redirect(None, notice)),
            AfterForm::Go(to, notice) => {
                operation.map(move |_| FormOutcome::Redirect(Some(to.to_owned()), notice))
            }
            AfterForm::Show(page, address) => operation
                .map(move |output| FormOutcome::Page(address(&output), loaded(page, output))),
        };
        let suffix = if method == Method::DELETE { "/delete" } else { "" };
        self.mount_form(FormRoute {
            path: format!("{path}{suffix}"),
            replaces: method == Method::PUT,
            submit,
            page: page.clone(),
        });
    }

    /// The router, with the two API routes that need no key.
    pub fn finish(mut self) -> Router<Arc<Portal>> {
        self.document
            .add(&Method::GET, "/pool", "Show the pool's size")
            .gives::<PoolSummary>(200)
            .public();
        let pool = async |State(portal): State<Arc<Portal>>| views::pool(&portal).await.map(Json);
        self.mount(API, "/pool", get(pool));
        let document = Json(Arc::new(self.document.finish("Outpost portal", ABOUT, "key")));
        self.router.route(&format!("{API}/openapi.json"), get(document))
    }

    fn api<O: Serialize + JsonSchema + 'static>(
        &mut self,
        method: &Method,
        path: &str,
        summary: &str,
        operation: &Operation<O>,
    ) {
        let entry = self.document.add(method, path, summary).gives::<O>(200);
        match *method {
            Method::GET => entry.query_of(&operation.input),
            _ => entry.strict_body_of(&operation.input),
        };
        self.mount_api(method, path, Arc::new(operation.map(as_json)));
    }

    fn mount_api(&mut self, method: &Method, path: &str, operation: Arc<Operation<Response>>) {
        let is_change = method != Method::GET;
        let handler = move |State(portal): State<Arc<Portal>>, request: Request| async move {
            let (parts, id, body) = input::split(request).await;
            let key = bearer(&parts.headers);
            let call = Call::open(&portal, GrantKind::Key, key, &parts.headers, &id).await?;
            let query = || RequestInput::Query(FormFields::of_query(&parts.uri));
            operation.run(call, if is_change { RequestInput::Json(body) } else { query() }).await
        };
        let filter = MethodFilter::try_from(method.clone()).expect("routes use ordinary methods");
        self.mount(API, path, on(filter, handler));
    }

    fn mount_page(&mut self, path: &str, load: Arc<Operation<LoadedPage>>) {
        let handler = get_page(move |request| {
            let load = load.clone();
            async move { Ok(request.show(run_query(request, &load).await?)) }.boxed()
        });
        self.mount(PAGES, path, handler);
    }

    fn mount_form(&mut self, route: FormRoute) {
        let (path, route) = (route.path.clone(), Arc::new(route));
        self.mount(PAGES, &path, post_form(move |request| submit(request, route.clone()).boxed()));
    }

    fn mount(&mut self, prefix: &str, path: &str, handler: MethodRouter<Arc<Portal>>) {
        self.router = std::mem::take(&mut self.router).route(&format!("{prefix}{path}"), handler);
    }
}

async fn run_query<O: 'static>(request: &PageRequest, load: &Operation<O>) -> ApiResult<O> {
    load.run(request.call.clone()?, RequestInput::Query(request.query.clone())).await
}

async fn submit(request: &mut PageRequest, route: Arc<FormRoute>) -> ApiResult<Response> {
    let call = request.call.clone()?;
    let form = request.own_form()?;
    let on_this = |path: &str| format!("{PAGES}{}", path.replace("{id}", &request.id));
    let (action, home) = (on_this(&route.path), on_this(route.page.path));
    let from = urls::own_page(form.get("from")).unwrap_or(&home).to_owned();
    // The form's page, with the search or group that it was showing.
    let query = from.split_once('?').filter(|&(path, _)| path == home).map(|(_, query)| query);
    let load_page = || {
        let query = FormFields::parse(query.unwrap_or_default().as_bytes());
        route.page.load.run(call.clone(), RequestInput::Query(query))
    };

    let mut obstacle = request.obstacle.take();
    if obstacle.is_none() && route.replaces && !form.get("seen").is_empty() {
        obstacle = is_out_of_date(load_page().await?, &action, &form).then(|| {
            ApiError::conflict(
                "nothing was saved, because these settings were changed elsewhere after you opened \
                 the page. Reload to see them, or save again to replace them",
            )
        });
    }
    let outcome = match obstacle {
        Some(error) => Err(error),
        None => route.submit.run(call.clone(), RequestInput::Form(form.clone())).await,
    };
    Ok(match outcome {
        Ok(FormOutcome::Redirect(to, notice)) => {
            Redirect::to(&notice.added_to(&to.unwrap_or(from))).into_response()
        }
        Ok(FormOutcome::Page(address, page)) => {
            request.address = address.unwrap_or(from);
            request.show(page)
        }
        Err(error) if error.can_be_retried() => {
            let page = load_page().await.map_err(|_| error.clone())?;
            request.address = if query.is_some() { from } else { home };
            request.show_again(action, form, error, page)
        }
        Err(error) => return Err(error),
    })
}

/// Whether `page` would now fill the form in otherwise than it did for the sender.
fn is_out_of_date(page: LoadedPage, action: &str, form: &FormFields) -> bool {
    let context = PageContext::default();
    page(&context);
    context.seen.take().get(action).is_some_and(|now| now != form.get("seen"))
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(key)
}

fn loaded<O: Send + 'static>(page: fn(&O, &PageContext) -> Page, output: O) -> LoadedPage {
    Box::new(move |context| page(&output, context))
}

fn as_json<O: Serialize>(output: O) -> Response {
    if size_of::<O>() == 0 {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(output).into_response()
    }
}
