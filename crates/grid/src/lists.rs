//! A list of lists in one allocation.

/// Many lists, stored end to end. Every message looks one up, and this is kinder to the cache than
/// a `Vec` of `Vec`s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    /// Where each list starts in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new(lists: &[Vec<T>]) -> Self {
        let mut all = Self {
            starts: vec![0],
            items: Vec::new(),
        };
        for list in lists {
            all.push(list);
        }
        all
    }

    pub(crate) fn push(&mut self, list: &[T]) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// How many lists there are.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[T] {
        let start = self.starts[index] as usize;
        let end = self.starts[index + 1] as usize;
        &self.items[start..end]
    }

    /// How many items all the lists have together.
    pub(crate) fn total_len(&self) -> usize {
        self.items.len()
    }
}
