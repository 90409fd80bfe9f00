//! What an agent is apart from its brain. Every engine drives this same code.

/// What a brain can ask of an agent, and have it do.
pub trait Acts {
    /// One bit for each input.
    fn inputs(&self) -> u32;

    /// One tick of an action. Says whether it has finished.
    fn act(&mut self, layer: usize, action: u8) -> bool;

    #[inline]
    fn holds(&self, input: u8) -> bool {
        self.inputs() >> input & 1 == 1
    }
}

/// An agent with `LAYERS` things that can each do one action at a time.
#[derive(Clone)]
pub struct Body<const LAYERS: usize> {
    random: u32,
    /// One bit for each input. The highest is never set.
    inputs: u32,
    /// Each layer's action, or 0, and its ticks to go.
    doing: [(u8, u8); LAYERS],
    pub checksum: u32,
}

impl<const LAYERS: usize> Body<LAYERS> {
    pub fn new(index: usize) -> Self {
        let random = (index as u32).wrapping_mul(0x9E37_79B9) | 1;
        Self { random, inputs: random.rotate_left(13) >> 1, doing: [(0, 0); LAYERS], checksum: 0 }
    }

    /// Flips one of `inputs` inputs on about 3% of ticks.
    #[inline]
    pub fn sense(&mut self, inputs: u32) {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        if self.random >> 24 < 8 {
            self.inputs ^= 1 << ((self.random & 0xFFFF) % inputs);
        }
    }
}

impl<const LAYERS: usize> Acts for Body<LAYERS> {
    #[inline]
    fn inputs(&self) -> u32 {
        self.inputs
    }

    /// An action lasts 3 to 12 ticks.
    ///
    /// It sees for itself that an action is new, since bonsai and statig would not tell it.
    #[inline]
    fn act(&mut self, layer: usize, action: u8) -> bool {
        self.checksum = self.checksum.wrapping_mul(31).wrapping_add(action.into());
        let (doing, ticks) = &mut self.doing[layer];
        if *doing != action {
            (*doing, *ticks) = (action, 3 + ((self.random >> 8) % 10) as u8);
        }
        *ticks -= 1;
        if *ticks == 0 {
            *doing = 0;
        }
        *ticks == 0
    }
}
