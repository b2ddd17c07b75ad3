//! What lies between a hub and its machines.

use std::cmp::Reverse;

use outpost_hub_core::{NodeEvent, NodeId, Time};
use outpost_protocol::link::{HubMessage, JobId};

use super::World;

pub(super) enum LinkFrame {
    ToNode(HubMessage),
    ToHub(JobId, NodeEvent),
}

impl World {
    pub(super) fn send(&mut self, id: NodeId, frame: LinkFrame) {
        let machine = &self.machines[&id];
        if machine.latency.is_zero() {
            return self.receive(id, frame);
        }
        self.frames_sent += 1;
        let arrival = (self.now + machine.latency, self.frames_sent);
        self.on_links.insert(arrival, (id, machine.link, frame));
    }

    pub(super) fn next_arrival(&self) -> Option<Time> {
        self.on_links.first_key_value().map(|(&(at, _), _)| at)
    }

    pub(super) fn receive_next(&mut self) {
        let Some(((at, _), (id, link, frame))) = self.on_links.pop_first() else { return };
        self.now = self.now.max(at);
        if self.machines[&id].link == link {
            self.receive(id, frame);
        }
    }

    fn receive(&mut self, id: NodeId, frame: LinkFrame) {
        let machine = self.machines.get_mut(&id).unwrap();
        match frame {
            LinkFrame::ToNode(message) => {
                if let Some((job, after)) = machine.obey(message) {
                    self.next_frames.push(Reverse((self.now + after, id, machine.link, job)));
                }
                self.start_waiting_jobs(id);
            }
            LinkFrame::ToHub(job, event) => {
                let hub = machine.hub;
                self.step_at(hub, |dispatcher, now| dispatcher.hear(now, id, job, event));
            }
        }
    }

    pub(super) fn start_waiting_jobs(&mut self, id: NodeId) {
        let machine = self.machines.get_mut(&id).unwrap();
        while let Some((job, first_frame)) = machine.start_next(&mut self.first_answers) {
            let due = first_frame.map(|after| Reverse((self.now + after, id, machine.link, job)));
            self.next_frames.extend(due);
        }
    }
}
