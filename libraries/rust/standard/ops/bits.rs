//! The traits of the operators on bits.

pub trait BitAnd<R = Self> {
    type Output;

    fn bitand(self, other: R) -> Self::Output;
}

pub trait BitAndAssign<R = Self> {
    fn bitand_assign(&mut self, other: R);
}

pub trait BitOr<R = Self> {
    type Output;

    fn bitor(self, other: R) -> Self::Output;
}

pub trait BitOrAssign<R = Self> {
    fn bitor_assign(&mut self, other: R);
}

pub trait BitXor<R = Self> {
    type Output;

    fn bitxor(self, other: R) -> Self::Output;
}

pub trait BitXorAssign<R = Self> {
    fn bitxor_assign(&mut self, other: R);
}

pub trait Shl<R = Self> {
    type Output;

    fn shl(self, other: R) -> Self::Output;
}

pub trait ShlAssign<R = Self> {
    fn shl_assign(&mut self, other: R);
}

pub trait Shr<R = Self> {
    type Output;

    fn shr(self, other: R) -> Self::Output;
}

pub trait ShrAssign<R = Self> {
    fn shr_assign(&mut self, other: R);
}

pub trait Not {
    type Output;

    fn not(self) -> Self::Output;
}

impl Not for bool {
    type Output = Self;

    fn not(self) -> Self {
        !self
    }
}

impl Not for i32 {
    type Output = Self;

    fn not(self) -> Self {
        !self
    }
}
