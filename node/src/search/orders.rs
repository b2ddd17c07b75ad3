//! How the runner tells a search what the hub wants of it. Every search has one, and a `watch`
//! channel is costly to make and to drop.

use std::{
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

/// What the hub wants of a search now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Run,
    Stop,
    Cancel,
}

/// The latest order, shared by whoever gives orders and the one task that waits for them.
#[derive(Debug, Clone)]
pub struct Orders(Arc<Mutex<(Order, Option<Waker>)>>);

impl Orders {
    pub fn new(order: Order) -> Self {
        Self(Arc::new(Mutex::new((order, None))))
    }

    fn lock(&self) -> MutexGuard<'_, (Order, Option<Waker>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn give(&self, order: Order) {
        let (_, waiter) = std::mem::replace(&mut *self.lock(), (order, None));
        waiter.into_iter().for_each(Waker::wake);
    }

    pub fn latest(&self) -> Order {
        self.lock().0
    }

    /// Waits until the latest order is `wanted`. Safe to drop.
    pub fn wait_for(&self, wanted: impl Fn(Order) -> bool) -> impl Future<Output = Order> {
        poll_fn(move |context| {
            let (order, waiter) = &mut *self.lock();
            if wanted(*order) {
                return Poll::Ready(*order);
            }
            *waiter = Some(context.waker().clone());
            Poll::Pending
        })
    }
}
