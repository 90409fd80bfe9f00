//! Events that wait in the run state. An entry is an event and, in a chart with delayed sends, its
//! time counted from the start of the tick. A chart that has data keeps its events in `data::mail`.

use ai_core::{
    Refusal, Site, Status,
    engine::{set_wide, wide},
};

use super::{
    Mode, Run,
    program::{Program, leading, pack, unpack},
};

impl Program {
    /// Queues `event` behind those that are due no later. Says whether there was room.
    pub fn enqueue(&self, words: &mut [u32], event: usize, due: u64) -> bool {
        let (queue, len) = (self.queue, self.queue.len(words));
        if len == queue.capacity {
            return false;
        }
        let index = leading(len, |index| self.due(words, index) <= due);
        words.copy_within(queue.at(index)..queue.at(len), queue.at(index + 1));
        words[queue.at(index)] = pack(event);
        if queue.stride > 1 {
            set_wide(words, queue.at(index) + 1, due);
        }
        true
    }

    /// The waiting events in order, each with its time.
    pub fn queued(&self, words: &[u32]) -> impl Iterator<Item = (usize, u64)> {
        let entry = |index| Some((unpack(words[self.queue.at(index)])?, self.due(words, index)));
        (0..self.queue.capacity).map_while(entry)
    }

    fn due(&self, words: &[u32], index: usize) -> u64 {
        if self.queue.stride > 1 { wide(words, self.queue.at(index) + 1) } else { 0 }
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    pub(super) fn send(&mut self, site: Site, event: usize, delay: u64) {
        if !self.program.enqueue(self.words, event, delay.saturating_add(self.dt - self.left)) {
            self.refuse(site, Refusal::QueueFull);
        }
    }

    /// Handles the events that are due `until` nanoseconds into the tick, in order.
    #[inline(always)]
    pub(super) fn deliver(&mut self, until: u64) {
        if self.program.queue.capacity > 0 {
            self.deliver_queued(until);
        } else {
            self.if_data(|run| run.deliver_mail(until));
        }
    }

    #[inline(never)]
    fn deliver_queued(&mut self, until: u64) {
        let program = self.program;
        while let Some(event) = unpack(self.words[program.queue.start])
            && program.due(self.words, 0) <= until
            && program.status(self.words) == Status::Running
            && !self.taken.is_exhausted
        {
            self.left = self.dt - program.due(self.words, 0);
            program.queue.remove(self.words, 0);
            self.handle(event);
        }
    }

    #[inline]
    pub(super) fn age_queue(&mut self) {
        let program = self.program;
        self.if_data(|run| run.age_mail());
        if program.queue.stride > 1 {
            for index in 0..program.queue.len(self.words) {
                let due = program.due(self.words, index).saturating_sub(self.dt);
                set_wide(self.words, program.queue.at(index) + 1, due);
            }
        }
    }
}
