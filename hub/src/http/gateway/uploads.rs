//! A socket's requests to the review store. They are answered in order by a task of their own,
//! so that the socket never waits for the database, nor the database for the socket.

use std::{collections::VecDeque, future::pending};

use outpost_protocol::client::{MAX_FRAME_BYTES, store::Request};
use tokio::sync::mpsc;

use crate::{http::Hub, net::ClientAddress, store::Uploader, uploads::UploadClient};

/// With this much unanswered, the socket is not read.
const MAX_REQUESTS: usize = 64;
const MAX_BYTES: usize = 2 * MAX_FRAME_BYTES;

/// Most sockets never use the store, and so hold nothing for it.
#[derive(Debug, Default)]
pub(super) struct SocketUploads(Option<Box<UploadQueue>>);

#[derive(Debug)]
struct UploadQueue {
    requests: mpsc::UnboundedSender<(Request, Option<Uploader>)>,
    replies: mpsc::Receiver<String>,
    /// The length of each unanswered request.
    lengths: VecDeque<usize>,
}

impl SocketUploads {
    pub fn is_full(&self) -> bool {
        self.0.as_ref().is_some_and(|queue| {
            queue.lengths.len() >= MAX_REQUESTS || queue.lengths.iter().sum::<usize>() >= MAX_BYTES
        })
    }

    /// Takes a request that was `bytes` long. It is carried out even if the socket closes.
    pub fn ask(
        &mut self,
        hub: &Hub,
        address: ClientAddress,
        request: (Request, Option<Uploader>),
        bytes: usize,
    ) {
        let queue = self.0.get_or_insert_with(|| Box::new(UploadQueue::start(hub, address)));
        queue.lengths.push_back(bytes);
        queue.requests.send(request).ok();
    }

    /// The next reply, as a frame; none if the task has failed. Safe to use in `select!`.
    pub async fn next(&mut self) -> Option<String> {
        let Some(queue) = &mut self.0 else { return pending().await };
        let reply = queue.replies.recv().await;
        queue.lengths.pop_front();
        reply
    }
}

impl UploadQueue {
    fn start(hub: &Hub, address: ClientAddress) -> Self {
        let (requests, mut asked) = mpsc::unbounded_channel();
        let (answer, replies) = mpsc::channel(1);
        let (uploads, mut client) = (hub.uploads.clone(), UploadClient::new(address));
        hub.sockets.spawn(async move {
            while let Some((request, uploader)) = asked.recv().await {
                let writes = matches!(request, Request::Put { .. } | Request::PutPositions { .. });
                if writes || !answer.is_closed() {
                    answer.send(uploads.answer(request, &mut client, uploader).await).await.ok();
                }
            }
        });
        Self { requests, replies, lengths: VecDeque::new() }
    }
}
