//! Sets of squares, digits or houses, each as the bits of one word.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// One of a few things that are numbered from 0.
pub(crate) trait Member: Copy + Eq {
    const COUNT: usize;

    fn from_index(index: usize) -> Self;

    fn index(self) -> usize;
}

/// Bit `i` is set if it holds the member whose index is `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Set<T>(u128, PhantomData<T>);

impl<T: Member> Set<T> {
    pub const NONE: Self = Self::from_bits(0);
    pub const ALL: Self = Self::from_bits((1 << T::COUNT) - 1);

    pub const fn from_bits(bits: u128) -> Self {
        Self(bits, PhantomData)
    }

    /// Masking tells the compiler that a small set needs only one machine word.
    fn bits(self) -> u128 {
        self.0 & Self::ALL.0
    }

    pub fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// Whether it has this member, or every member of this set.
    pub fn contains(self, members: impl Into<Self>) -> bool {
        (members.into() - self).is_empty()
    }

    pub fn first(self) -> Option<T> {
        (!self.is_empty()).then(|| T::from_index(self.bits().trailing_zeros() as usize))
    }

    /// Its member, if it has exactly one.
    pub fn only(self) -> Option<T> {
        if self.without_first().is_empty() { self.first() } else { None }
    }

    pub fn pop_first(&mut self) -> Option<T> {
        std::mem::replace(self, self.without_first()).first()
    }

    fn without_first(self) -> Self {
        Self::from_bits(self.0 & self.0.wrapping_sub(1))
    }

    pub fn iter(self) -> Members<T> {
        Members(self)
    }

    pub fn filter(self, keep: impl Fn(T) -> bool) -> Self {
        self.iter().filter(|&member| keep(member)).collect()
    }

    /// The union of the images of its members.
    pub fn union_of<U: Member>(self, image: impl Fn(T) -> Set<U>) -> Set<U> {
        self.iter().fold(Set::NONE, |union, member| union | image(member))
    }

    /// Shows `visit` each subset of `size` members whose images together have at most `most`
    /// members, along with that union, until it returns something.
    ///
    /// Subsets, fish and wings are all such groups, with different images.
    pub fn find_group<U: Member, R>(
        self,
        size: usize,
        most: usize,
        image: impl Fn(T) -> Set<U>,
        mut visit: impl FnMut(Self, Set<U>) -> Option<R>,
    ) -> Option<R> {
        let eligible = self.filter(|member| image(member).len() <= most);
        if eligible.len() < size {
            return None;
        }
        let mut search = GroupSearch { most, image: &image, visit: &mut visit };
        search.extend(Self::NONE, Set::NONE, eligible, size)
    }
}

struct GroupSearch<'a, I, V> {
    most: usize,
    image: &'a I,
    visit: &'a mut V,
}

impl<I, V> GroupSearch<'_, I, V> {
    fn extend<T: Member, U: Member, R>(
        &mut self,
        group: Set<T>,
        union: Set<U>,
        mut rest: Set<T>,
        wanted: usize,
    ) -> Option<R>
    where
        I: Fn(T) -> Set<U>,
        V: FnMut(Set<T>, Set<U>) -> Option<R>,
    {
        if wanted == 0 {
            return (self.visit)(group, union);
        }
        while let Some(member) = rest.pop_first() {
            let wider = union | (self.image)(member);
            if wider.len() <= self.most
                && let Some(found) = self.extend(group | member, wider, rest, wanted - 1)
            {
                return Some(found);
            }
        }
        None
    }
}

/// The members of a set, from the lowest.
pub(crate) struct Members<T>(Set<T>);

impl<T: Member> Iterator for Members<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.pop_first()
    }
}

impl<T: Member> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = Members<T>;

    fn into_iter(self) -> Members<T> {
        self.iter()
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<T: Member> From<T> for Set<T> {
    fn from(member: T) -> Self {
        Self::from_bits(1 << member.index())
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0 & other.0)
    }
}

impl<T: Member, O: Into<Self>> BitOr<O> for Set<T> {
    type Output = Self;

    fn bitor(self, other: O) -> Self {
        Self::from_bits(self.0 | other.into().0)
    }
}

impl<T: Member, O: Into<Self>> Sub<O> for Set<T> {
    type Output = Self;

    fn sub(self, other: O) -> Self {
        Self::from_bits(self.0 & !other.into().0)
    }
}

impl<T: Member, O: Into<Self>> BitOrAssign<O> for Set<T> {
    fn bitor_assign(&mut self, other: O) {
        *self = *self | other;
    }
}

impl<T: Member, O: Into<Self>> SubAssign<O> for Set<T> {
    fn sub_assign(&mut self, other: O) {
        *self = *self - other;
    }
}
