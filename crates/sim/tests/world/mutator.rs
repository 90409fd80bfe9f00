//! Random changes to a scenario's text. The lessons' tests use this too.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

const VALUES: &str = "0;1;2;0.1;0.5;3;12;14;23;27;64;100;36000;-1;2147483648;1e3;1e999;nan;true;\
                      '';[];[[]];[0, 0];[1, 2];[1, 3];[[23, 12]];[[5, 5], [5, 5]];{};1979-05-27";
const SCRAPS: &str = "#.ThHX^;[]{}=',\"\\\n\t -09妹\u{3000}\0";

pub struct Mutator(Pcg32);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u64() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn mutate(&mut self, text: &str, changes: u64) -> String {
        let mut lines = text.lines().map(String::from).collect();
        (0..changes).for_each(|_| self.change(&mut lines));
        lines.join("\n")
    }

    fn change(&mut self, lines: &mut Vec<String>) {
        let (at, other) = (self.below(lines.len()), self.below(lines.len()));
        let value = self.pick(&VALUES.split(';').collect::<Vec<_>>());
        let mut letters: Vec<char> = lines[at].chars().collect();
        match self.below(7) {
            0 => _ = lines.remove(at),
            1 => lines.insert(at, lines[other].clone()),
            2 => lines.swap(at, other),
            3 => {
                if let Some((key, _)) = lines[at].split_once(" = ") {
                    lines[at] = format!("{key} = {value}");
                }
            }
            4 => lines[at] = lines[at].replacen(|c: char| c.is_ascii_digit(), value, 1),
            // In a map this moves the things in a row, and leaves the file valid.
            5 if letters.len() > 2 => {
                let inside = 1..letters.len() - 1;
                let by = self.below(inside.len());
                letters[inside].rotate_left(by);
                lines[at] = String::from_iter(letters);
            }
            _ => {
                let from = self.below(letters.len() + 1);
                let to = (from + self.below(2)).min(letters.len());
                letters.splice(from..to, [self.pick(&SCRAPS.chars().collect::<Vec<_>>())]);
                lines[at] = String::from_iter(letters);
            }
        }
    }
}
