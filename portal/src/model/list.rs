//! Lists, a page at a time.

super::model! {
    /// One page of a list.
    #[schemars(rename = "PageOf{T}")]
    pub struct Paged<T> {
        /// This page's part of the list.
        pub items: Vec<T>,
        /// Which page this is, from 1.
        pub page: usize,
        /// How many pages there are.
        pub pages: usize,
        /// How many items there are on all pages.
        pub total: usize,
        /// The text that was searched for; empty if none.
        pub search: String,
    }

    /// An operator, node or token that something refers to.
    pub struct Named {
        /// Its id.
        pub id: String,
        /// Its name.
        pub name: String,
    }
}

impl<T> Paged<T> {
    /// The most items on a page.
    pub const SIZE: usize = 50;

    /// The page of a list of `total` items that is nearest to `page`, still without its items.
    pub fn locate(total: usize, page: usize, search: &str) -> Self {
        let pages = total.div_ceil(Self::SIZE).max(1);
        Self { items: Vec::new(), page: page.clamp(1, pages), pages, total, search: search.into() }
    }

    /// The page of `all` that is nearest to `page`.
    pub fn cut(all: Vec<T>, page: usize, search: &str) -> Self {
        let empty = Self::locate(all.len(), page, search);
        Self { items: all.into_iter().skip(empty.offset()).take(Self::SIZE).collect(), ..empty }
    }

    /// How many items come before this page.
    pub fn offset(&self) -> usize {
        (self.page - 1) * Self::SIZE
    }

    /// The same page with other items.
    pub fn with<U>(&self, items: Vec<U>) -> Paged<U> {
        let Self { page, pages, total, .. } = *self;
        Paged { items, page, pages, total, search: self.search.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_out_of_range_becomes_the_nearest() {
        let cut = |count, page| Paged::cut((0..count).collect(), page, "");
        assert_eq!(cut(101, usize::MAX).items, [100]);
        assert_eq!(cut(101, 0).items, (0..50).collect::<Vec<_>>());
        assert_eq!((cut(100, 2).pages, cut(0, 7).page), (2, 1));
    }
}
