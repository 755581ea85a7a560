//! Which variable to decide next: the one most involved in recent conflicts.

const ABSENT: u32 = u32::MAX;
/// How much of its weight a conflict keeps when the next one comes.
const DECAY: f32 = 0.95;
const RESCALE_ABOVE: f32 = 1e20;

/// A binary heap that knows where each variable is, so that it can move one up.
pub struct Order {
    heap: Vec<Entry>,
    /// By variable.
    places: Vec<u32>,
    activities: Vec<f32>,
    /// How much a conflict counts for the variable.
    weights: Vec<f32>,
    increment: f32,
}

#[derive(Clone, Copy)]
struct Entry {
    activity: f32,
    variable: u32,
}

impl Order {
    pub fn new(variables: usize) -> Self {
        let mut order = Self {
            heap: Vec::with_capacity(variables),
            places: vec![ABSENT; variables],
            activities: vec![0.0; variables],
            weights: vec![1.0; variables],
            increment: 1.0,
        };
        (0..variables).for_each(|variable| order.insert(variable));
        order
    }

    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            let entry = self.entry(variable);
            self.heap.push(entry);
            self.sift_up(self.heap.len() - 1, entry);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let top = self.heap.first()?.variable as usize;
        let last = self.heap.pop()?;
        if !self.heap.is_empty() {
            self.sift_down(last);
        }
        self.places[top] = ABSENT;
        Some(top)
    }

    pub fn set_weight(&mut self, variable: usize, weight: f32) {
        self.weights[variable] = weight;
    }

    /// Notes that the variable took part in a conflict.
    pub fn bump(&mut self, variable: usize) {
        self.raise(variable, self.weights[variable]);
    }

    pub fn raise(&mut self, variable: usize, conflicts: f32) {
        self.activities[variable] += self.increment * conflicts;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize, self.entry(variable));
        }
    }

    /// Ages every activity, by making later bumps larger.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.increment /= RESCALE_ABOVE;
            let in_heap = self.heap.iter_mut().map(|entry| &mut entry.activity);
            for activity in self.activities.iter_mut().chain(in_heap) {
                *activity /= RESCALE_ABOVE;
            }
        }
    }

    fn entry(&self, variable: usize) -> Entry {
        Entry {
            activity: self.activities[variable],
            variable: variable as u32,
        }
    }

    fn sift_up(&mut self, mut place: usize, entry: Entry) {
        while place > 0 && self.heap[(place - 1) / 2].activity < entry.activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    fn sift_down(&mut self, entry: Entry) {
        let mut place = 0;
        while let Some(left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).unwrap_or(left);
            let child = 2 * place + 1 + usize::from(right.activity > left.activity);
            if self.heap[child].activity <= entry.activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, entry);
    }

    fn put(&mut self, place: usize, entry: Entry) {
        self.heap[place] = entry;
        self.places[entry.variable as usize] = place as u32;
    }
}
