// A file's own macros: precedence, repeats, recursion, hygiene, items, and what a statement's `let` keeps alive.
struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

macro_rules! twice {
    ($e:expr) => {
        $e * 2
    };
}

macro_rules! largest {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+ $(,)?) => {{
        let other = largest!($($rest),+);
        if $first > other { $first } else { other }
    }};
}

macro_rules! getters {
    ($($name:ident => $value:literal),*) => { $(fn $name() -> u32 { $value })* };
}

macro_rules! guard {
    ($name:literal) => {
        let guard = Loud($name);
        println!("guard {}", guard.0);
    };
}

macro_rules! leave {
    ($label:lifetime, $($text:tt)*) => {{
        println!($($text)*);
        break $label;
    }};
}

getters!(one => 1, two => 2);

fn main() {
    let (other, guard) = (9, "outer");
    println!("{} {} {}", twice!(1 + 2), largest!(1, other, 3), one() + two());
    guard!("first");
    println!("{guard}");
    let base = 10;
    macro_rules! above {
        ($e:expr) => {
            base + $e
        };
    }
    let base = 1;
    'all: loop {
        leave!('all, "{}", above!(base));
    }
}
