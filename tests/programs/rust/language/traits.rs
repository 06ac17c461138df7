use std::fmt;
use std::ops::{Add, Deref};

trait Shape {
    fn area(&self) -> f64;
    fn describe(&self) -> String {
        format!("area {:.2}", self.area())
    }
}

struct Square(f64);
impl Shape for Square {
    fn area(&self) -> f64 {
        self.0 * self.0
    }
}

struct Dot;
impl Shape for Dot {
    fn area(&self) -> f64 {
        0.0
    }
    fn describe(&self) -> String {
        "a dot".to_string()
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, PartialOrd)]
struct Pair {
    x: i32,
    y: i32,
}
impl Add for Pair {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}
impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
impl From<i32> for Pair {
    fn from(x: i32) -> Self {
        Self { x, ..Default::default() }
    }
}

struct Wrapper<T>(T);
impl<T> Deref for Wrapper<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

fn size(numbers: &[i32]) -> String {
    match numbers {
        [] => "none".into(),
        [one @ 0..=9] => format!("small {one}"),
        [first, rest @ ..] => format!("{first} and {rest:?}"),
    }
}

fn main() {
    let shapes: Vec<Box<dyn Shape>> = vec![Box::new(Square(1.5)), Box::new(Dot)];
    for shape in &shapes {
        println!("{}", shape.describe());
    }
    let pair: Pair = 3.into();
    let sum = pair + Pair { x: 1, y: 2 };
    println!("{sum} {} {:#?}", pair < sum, Some(sum));
    println!("{}", Wrapper(Square(2.0)).area());
    println!("{}, {}, {}", size(&[]), size(&[4]), size(&[10, 2, 3]));
}
