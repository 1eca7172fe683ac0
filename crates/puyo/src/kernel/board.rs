//! The vector that the kernel is written over: one plane each of one or more fields.
//!
//! A field takes a 128-bit block, and no operation mixes two blocks. So the same code plays one
//! field in a narrow register, or as many as fit in the widest.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use fearless_simd::{prelude::*, u8x16, u16x8, u64x2};

use crate::field::Plane;

/// How many fields the widest register holds.
pub(crate) const MAX_FIELDS: usize = 4;

/// How many fields a [`Board`] holds, with the proof that the CPU has the instructions.
pub(crate) trait Width: Copy {
    type Simd: Simd;
    /// The register as columns.
    type Lanes: SimdInt<Self::Simd, Element = u16, Block = u16x8<Self::Simd>, ByteVector = Self::Bytes>;
    /// The register as half fields.
    type Halves: SimdInt<Self::Simd, Element = u64, ByteVector = Self::Bytes>;
    type Bytes: SimdInt<Self::Simd, Element = u8, Block = u8x16<Self::Simd>, ByteVector = Self::Bytes>;

    const FIELDS: usize = Self::Lanes::LEN / 8;

    /// Whether one instruction shifts each column by its own distance: AVX-512 and NEON.
    const SHIFTS_BY_COLUMN: bool =
        <Self::Simd as Simd>::u16s::LEN == 32 || cfg!(target_arch = "aarch64");

    fn simd(self) -> Self::Simd;

    /// `plane` for every field.
    #[inline(always)]
    fn repeat(self, plane: Plane) -> Board<Self> {
        Board(Self::Lanes::block_splat(u16x8::load_array(self.simd(), plane)))
    }

    /// As many of the first `planes` as fill a register, one for each field.
    #[inline(always)]
    fn load(self, planes: &[Plane]) -> Board<Self> {
        Board(Self::Lanes::from_slice(self.simd(), planes[..Self::FIELDS].as_flattened()))
    }
}

/// One field, for the lowest latency.
#[derive(Clone, Copy)]
pub(crate) struct One<S>(pub S);

impl<S: Simd> Width for One<S> {
    type Simd = S;
    type Lanes = u16x8<S>;
    type Halves = u64x2<S>;
    type Bytes = u8x16<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
}

/// As many fields as a register holds: four with AVX-512 and two with AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Many<S>(pub S);

impl<S: Simd> Width for Many<S> {
    type Simd = S;
    type Lanes = S::u16s;
    type Halves = S::u64s;
    type Bytes = S::u8s;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
}

/// A set of cells for each field, or a number for each field. A number is read from the field's
/// first lane. [`Board::count`] puts it in the first lane of both halves, and 0 in the others.
#[derive(Clone, Copy)]
pub(crate) struct Board<W: Width>(W::Lanes);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<W: Width> $operator for Board<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<W: Width> $operator<u16> for Board<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u16) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub, Mul mul);

impl<W: Width> Not for Board<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Sets of cells.
impl<W: Width> Board<W> {
    #[inline(always)]
    pub fn up(self) -> Self {
        Self(self.0 + self.0)
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        Self(self.0 >> 1)
    }

    #[inline(always)]
    pub fn down_three(self) -> Self {
        Self(self.0 >> 3)
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        Self(self.0.slide_within_blocks::<1>(0))
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        Self(self.none().0.slide_within_blocks::<7>(self.0))
    }

    /// Each column moved down by as many rows as `gaps` has cells in that column.
    #[inline(always)]
    pub fn down_by(self, gaps: Self) -> Self {
        Self(self.0 >> gaps.count_by_column().0)
    }

    #[inline(always)]
    pub fn none(self) -> Self {
        Self(W::Lanes::splat(self.0.token(), 0))
    }

    /// `inside` in these cells and `outside` elsewhere.
    #[inline(always)]
    pub fn choose(self, inside: Self, outside: Self) -> Self {
        inside & self | outside & !self
    }

    /// Each field's lowest cell in its leftmost column.
    #[inline(always)]
    pub fn first(self) -> Self {
        let (halves, zero) = (self.halves(), self.none().halves());
        let left_half = zero.slide_within_blocks::<1>(halves);
        Self(left_half.simd_eq(0).select(halves & (zero - halves), zero).bitcast())
    }

    /// How many cells each column has.
    #[inline(always)]
    pub fn count_by_column(self) -> Self {
        Self(self.0.count_ones())
    }

    /// In every column, the cells that any column of its field has.
    #[inline(always)]
    pub fn merged_columns(self) -> Self {
        let twos = self.0 | self.0.slide_within_blocks::<4>(self.0);
        let fours = twos | twos.slide_within_blocks::<2>(twos);
        Self(fours | fours.slide_within_blocks::<1>(fours))
    }

    /// How many cells each field has.
    #[inline(always)]
    pub fn count(self) -> Self {
        let halves = self.halves().count_ones();
        Self((halves + halves.slide_within_blocks::<1>(halves)).bitcast())
    }

    /// Whether any field has a cell.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.halves().simd_eq(0).any_false()
    }

    /// The fields that have a cell. A choice of fields has two bits for each, one for each half.
    #[inline(always)]
    pub fn fields_with_any(self) -> u64 {
        let halves = self.halves();
        (halves | halves.slide_within_blocks::<1>(halves)).simd_ne(0).to_bitmask()
    }

    /// These cells in the `chosen` fields.
    #[inline(always)]
    pub fn only(self, chosen: u64) -> Self {
        Self(self.mask(chosen).select(self.halves(), self.none().halves()).bitcast())
    }

    /// Stores the `chosen` fields side by side, and may overwrite a whole register's worth of
    /// `planes`.
    #[inline(always)]
    pub fn pack(self, chosen: u64, planes: &mut [Plane]) {
        let planes = &mut planes[..W::FIELDS];
        let packed = match W::FIELDS {
            1 => self.0,
            2 => {
                planes[0] = self.plane(0);
                planes[chosen as usize & 1] = self.plane(1);
                return;
            }
            _ => self.halves().compress(self.mask(chosen)).bitcast(),
        };
        packed.store_slice(planes.as_flattened_mut());
    }

    #[inline(always)]
    fn mask(self, chosen: u64) -> <W::Halves as SimdBase<W::Simd>>::Mask {
        SimdMask::from_bitmask(self.0.token(), chosen)
    }

    /// One field's plane.
    #[inline(always)]
    pub fn plane(self, field: usize) -> Plane {
        self.0.as_slice().as_chunks().0[field]
    }

    #[inline(always)]
    fn halves(self) -> W::Halves {
        self.0.bitcast()
    }
}

/// Numbers.
impl<W: Width> Board<W> {
    /// One field's number.
    #[inline(always)]
    pub fn number(self, field: usize) -> u16 {
        self.0[field * 8]
    }

    #[inline(always)]
    pub fn at_most(self, most: u16) -> Self {
        Self(self.0.min(most))
    }

    #[inline(always)]
    pub fn at_least(self, least: u16) -> Self {
        Self(self.0.max(least))
    }

    /// Subtraction that stops at 0.
    #[inline(always)]
    pub fn saturating_sub_scalar(self, amount: u16) -> Self {
        Self(self.0.saturating_sub(amount))
    }

    /// [`Board::saturating_sub_scalar`] with an amount for each field.
    #[inline(always)]
    pub fn saturating_sub(self, amounts: Self) -> Self {
        Self(self.0.saturating_sub(amounts.0))
    }

    /// 1 where the number is in `low..=high`, and 0 elsewhere.
    #[inline(always)]
    pub fn within(self, low: u16, high: u16) -> Self {
        (self - low).saturating_sub_scalar(high - low).at_most(1) ^ 1
    }

    /// The entries of `table`, whose first is 0, for numbers below 16.
    #[inline(always)]
    pub fn look_up(self, table: [u8; 16]) -> Self {
        let table = W::Bytes::block_splat(u8x16::load_array(self.0.token(), table));
        Self(table.swizzle_dyn_within_blocks(self.0.bitcast::<W::Bytes>()).bitcast())
    }
}
