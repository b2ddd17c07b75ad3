//! Something that an operator can do. Its handler's types are erased here, once, so that the code
//! that routes it is not compiled again for each handler.

use std::{future::ready, sync::Arc};

use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};
use schemars::{JsonSchema, Schema, schema_for};
use serde::de::DeserializeOwned;

use super::{
    call::{Call, Rights},
    input::RequestInput,
};
use crate::http::error::ApiResult;

type Pending<O> = BoxFuture<'static, ApiResult<O>>;

/// An operation that gives an `O`.
pub struct Operation<O> {
    /// The schema of what it takes.
    pub input: Schema,
    run: Arc<dyn Fn(Call, RequestInput) -> Pending<O> + Send + Sync>,
}

/// The operation that `handler` carries out. The type of its first argument says who may ask.
pub fn op<R, I, O, F>(handler: impl Fn(R, I) -> F + Send + Sync + 'static) -> Operation<O>
where
    R: Rights,
    I: DeserializeOwned + JsonSchema,
    O: Send + 'static,
    F: Future<Output = ApiResult<O>> + Send + 'static,
{
    let run = move |call, input: RequestInput| {
        let arguments = R::admit(call, input.is_change()).and_then(|it| Ok((it, input.read()?)));
        match arguments {
            Ok((caller, input)) => handler(caller, input).boxed(),
            Err(error) => ready(Err(error)).boxed(),
        }
    };
    Operation { input: schema_for!(I), run: Arc::new(run) }
}

impl<O: 'static> Operation<O> {
    pub fn run(&self, call: Call, input: RequestInput) -> Pending<O> {
        (self.run)(call, input)
    }

    /// The same operation, with its output passed through `finish`.
    pub fn map<T>(&self, finish: impl Fn(O) -> T + Copy + Send + Sync + 'static) -> Operation<T> {
        let run = self.run.clone();
        let run = move |call, input| run(call, input).map_ok(finish).boxed();
        Operation { input: self.input.clone(), run: Arc::new(run) }
    }
}
