//! Playing a chain one link at a time, on any field.
//!
//! This is the slow path, for replays and for fields with obstacles. The kernel still finds what
//! pops, but it is shown the field without its obstacles.

use fearless_simd::Fallback;

use crate::kernel::{FinishedChain, LinkMetric, One, PendingLink, Planes};
use crate::{Cell, Field, Rules};

impl Field {
    /// The link that this field makes, if a group pops.
    pub(crate) fn next_link(&self, rules: Rules) -> Option<PendingLink<One<Fallback>>> {
        let planes = Planes::repeat(One(Fallback::new()), &self.without_obstacles());
        Some(planes.next_link(rules.garbage_rows())).filter(|link| link.popped.any())
    }

    /// The field once its next `link` has popped and everything has fallen.
    pub(crate) fn after_link(mut self, link: PendingLink<One<Fallback>>) -> Self {
        if !self.has_obstacles() {
            return link.after().field(0);
        }
        let (cleared, softened) = link.garbage_hit();
        self.clear((link.popped | cleared | softened).plane(0));
        self.fill(softened.plane(0), Cell::Garbage);
        self.settle();
        self
    }

    /// Plays the whole chain of this settled field, and sums `metric` over its links.
    #[cold]
    pub(crate) fn play_stepwise(self, rules: Rules, metric: &impl LinkMetric) -> FinishedChain {
        let mut chain = FinishedChain::without_links(self);
        while let Some(link) = chain.field.next_link(rules) {
            chain.links += 1;
            chain.metric += metric.measure(link, chain.links).lane(0);
            chain.field = chain.field.after_link(link);
        }
        chain
    }
}
