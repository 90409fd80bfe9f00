//! Events that wait in the run state. An entry is an event and, in a chart with delayed sends, its
//! time counted from the start of the tick. A chart that has data keeps its events in `data::mail`.

use ai_core::{
    Refusal, Site, Status,
    engine::{set_wide, wide},
};

use super::{
    Run, Steps,
    program::{Entries, leading, pack, unpack},
};

/// For the queue.
impl Entries {
    /// Queues `event` behind those that are due no later. Says whether there was room.
    pub fn enqueue(&self, words: &mut [u32], event: usize, due: u64) -> bool {
        let len = self.len(words);
        if len == self.capacity {
            return false;
        }
        let index = leading(len, |index| self.due(words, index) <= due);
        words.copy_within(self.at(index)..self.at(len), self.at(index + 1));
        words[self.at(index)] = pack(event);
        if self.stride > 1 {
            set_wide(words, self.at(index) + 1, due);
        }
        true
    }

    /// The waiting events in order, each with its time.
    pub fn queued(&self, words: &[u32]) -> impl Iterator<Item = (usize, u64)> {
        let entry = |index| Some((unpack(words[self.at(index)])?, self.due(words, index)));
        (0..self.capacity).map_while(entry)
    }

    #[inline]
    fn due(&self, words: &[u32], index: usize) -> u64 {
        if self.stride > 1 { wide(words, self.at(index) + 1) } else { 0 }
    }

    /// Lets `time` pass for the delayed events.
    #[inline(always)]
    pub fn age(&self, words: &mut [u32], time: u64) {
        if self.stride > 1 {
            for index in 0..self.len(words) {
                set_wide(words, self.at(index) + 1, self.due(words, index).saturating_sub(time));
            }
        }
    }
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    pub(crate) fn send_at(&mut self, site: Site, event: usize, delay: u64) {
        let due = delay.saturating_add(self.dt - self.left);
        if !self.program.queue().enqueue(self.words.as_mut(), event, due) {
            self.refuse(site, Refusal::QueueFull);
        }
    }

    /// Handles the events that are due `until` nanoseconds into the tick, in order.
    #[inline(always)]
    pub(super) fn deliver(&mut self, until: u64) {
        let queue = self.program.queue();
        if queue.capacity == 0 {
            self.if_data(|run| run.deliver_mail(until));
        } else if self.words()[queue.start] != 0 {
            self.aside(|run| run.deliver_queued(until));
        }
    }

    #[inline(never)]
    fn deliver_queued(&mut self, until: u64) {
        let queue = self.program.queue();
        while let Some(event) = unpack(self.words()[queue.start])
            && queue.due(self.words(), 0) <= until
            && self.program.status(self.words()) == Status::Running
            && !self.taken.is_exhausted()
        {
            self.left = self.dt - queue.due(self.words(), 0);
            queue.remove(self.words.as_mut(), 0);
            self.handle(event);
        }
    }

    #[inline(always)]
    pub(super) fn age_queue(&mut self) {
        self.if_data(|run| run.age_mail());
        self.program.queue().age(self.words.as_mut(), self.dt);
    }
}
