// Values and errors, for tokio and for smol.

//: Any
use std::any::Any;

//: Arc
use std::sync::Arc;

//: Mutex
use std::sync::Mutex;

//: Data
/// Plain data, which can be thrown, compared and reported.
trait Data: Any + Send + Sync {
    fn json(&self) -> String;
}

impl Data for () {
    fn json(&self) -> String {
        "null".into()
    }
}

impl Data for bool {
    fn json(&self) -> String {
        self.to_string()
    }
}

impl Data for i64 {
    fn json(&self) -> String {
        self.to_string()
    }
}

impl Data for String {
    fn json(&self) -> String {
        let escape = |c: char| if c < ' ' || c == '"' || c == '\\' { format!("\\u{:04x}", c as u8) } else { c.into() };
        format!("\"{}\"", self.chars().map(escape).collect::<String>())
    }
}

//: Option Some None + Data
impl<T: Data> Data for Option<T> {
    fn json(&self) -> String {
        self.as_ref().map_or("null".into(), T::json)
    }
}

//: json_object
fn json_object(fields: &[(&str, &dyn Data)]) -> String {
    let fields = fields.iter().map(|(key, part)| format!("{}:{}", key.to_string().json(), part.json()));
    format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
}

//: Error Result
type Result<T> = std::result::Result<T, Error>;

#[derive(Clone)]
enum Error {
    Thrown(Arc<dyn Data>),
    Cancelled,
    Expired,
}

impl Error {
    fn new<T: Data>(value: T) -> Self {
        Self::Thrown(Arc::new(value))
    }

    /// What the program sees of it.
    fn data(&self) -> Arc<dyn Data> {
        match self {
            Self::Thrown(data) => data.clone(),
            _ => Arc::new(String::from("cancelled")),
        }
    }

    //: .value
    fn value<T: Any + Clone>(&self) -> T {
        let data: Arc<dyn Any> = self.data();
        data.downcast_ref().cloned().unwrap_or_else(|| fault("an error is used as a value of another type"))
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.data().json())
    }
}

//: attempt
/// `?`, for leaving a labelled block and not the function.
macro_rules! attempt {
    ($label:lifetime, $result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => break $label Error::from(error),
        }
    };
}

// An import makes it known above its definition too.
use attempt;

//: ending_of
fn ending_of<T: Data>(result: Result<T>) -> (&'static str, String) {
    result.map_or_else(|error| ("error", error.data().json()), |value| ("value", value.json()))
}

//: Tagged
/// The struct that `ok` and `err` make, and that awaiting a handle gives.
#[derive(Clone)]
struct Tagged<T> {
    tag: String,
    result: Result<T>,
}

impl<T: Any + Clone> Tagged<T> {
    //: .new
    fn new(tag: String, value: T) -> Self {
        Self { tag, result: Ok(value) }
    }

    //: .of
    fn of(result: Result<T>) -> Self {
        Self { tag: if result.is_ok() { "Ok" } else { "Err" }.into(), result }
    }

    //: .value
    fn value(&self) -> T {
        self.result.clone().unwrap_or_else(|error| error.value())
    }
}

//: Tagged + Data
impl<T: Data> Data for Tagged<T> {
    fn json(&self) -> String {
        let value = self.result.as_ref().map_or_else(|error| error.data().json(), T::json);
        format!(r#"{{"type":{},"value":{value}}}"#, self.tag.json())
    }
}

//: require
fn require(condition: bool, message: &str) {
    if !condition {
        fault(message)
    }
}

//: checked
fn checked(number: Option<i64>) -> i64 {
    number.unwrap_or_else(|| fault("integer overflow, or division by zero"))
}

//: remainder
fn remainder(a: i64, b: i64) -> i64 {
    checked((b != 0).then(|| a.wrapping_rem(b)))
}

//: floor_quotient
fn floor_quotient(a: i64, b: i64) -> i64 {
    checked(a.checked_div(b)) - i64::from(modulo(a, b) != remainder(a, b))
}

//: modulo
fn modulo(a: i64, b: i64) -> i64 {
    let rest = remainder(a, b);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}

//: exact_quotient
fn exact_quotient(a: i64, b: i64) -> i64 {
    if remainder(a, b) == 0 { checked(a.checked_div(b)) } else { fault("the quotient is not an integer") }
}

//: present
fn present<T>(value: Option<T>) -> T {
    value.unwrap_or_else(|| fault("the value is none"))
}

//: choose
fn choose<T>(mut options: Vec<T>) -> T {
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
    options.remove(random as usize % options.len())
}

//: length_of
fn length_of(text: &str) -> i64 {
    text.chars().count() as i64
}

//: capacity_of
fn capacity_of(capacity: i64) -> usize {
    require(capacity >= 1, "the channel's capacity is too small");
    capacity as usize
}

//: Shared
/// A box, or a variable that threads share: each read and each write is one step.
struct Shared<T>(Mutex<Option<T>>);

impl<T: Clone> Shared<T> {
    //: .unset
    const fn unset() -> Self {
        Self(Mutex::new(None))
    }

    //: .new
    fn new(value: T) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Some(value))))
    }

    //: .get
    fn get(&self) -> T {
        self.0.lock().unwrap().clone().unwrap_or_else(|| fault("a variable is read before it has a value"))
    }

    //: .set
    fn set(&self, value: T) {
        // The old value is dropped after the lock is released.
        let _old = self.0.lock().unwrap().replace(value);
    }
}

//: List
/// A vector that all who hold it share.
#[derive(Clone)]
struct List<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone> List<T> {
    //: .of
    fn of(items: impl Into<Vec<T>>) -> Self {
        Self(Arc::new(Mutex::new(items.into())))
    }

    //: .cons
    fn cons(first: T, rest: &Self) -> Self {
        Self::of([&[first][..], &rest.0.lock().unwrap()].concat())
    }

    //: .with
    fn with<R>(&self, index: i64, action: impl FnOnce(&mut [T]) -> R) -> R {
        let mut items = self.0.lock().unwrap();
        require((0..items.len() as i64).contains(&index), "the list has no such item");
        action(&mut items[index as usize..])
    }

    //: .at
    fn at(&self, index: i64) -> T {
        self.with(index, |items| items[0].clone())
    }

    //: .set
    fn set(&self, index: i64, value: T) {
        self.with(index, |items| std::mem::replace(&mut items[0], value));
    }

    //: .rest
    fn rest(&self) -> Self {
        self.with(0, |items| Self::of(&items[1..]))
    }

    //: .snapshot
    fn snapshot(&self) -> Self {
        Self::of(self.0.lock().unwrap().clone())
    }

    //: .push
    fn push(&self, value: T) {
        self.0.lock().unwrap().push(value);
    }

    //: .len
    fn len(&self) -> i64 {
        self.0.lock().unwrap().len() as i64
    }

    //: .contains
    fn contains(&self, item: T) -> bool
    where
        T: Data,
    {
        self.snapshot().items().any(|other| other.json() == item.json())
    }

    //: .map_each
    fn map_each<U>(&self, change: impl Fn(T) -> U) -> Vec<U> {
        self.0.lock().unwrap().iter().cloned().map(change).collect()
    }

    //: .items
    /// Also visits the items that are appended meanwhile.
    fn items(&self) -> impl Iterator<Item = T> + use<T> {
        let list = self.clone();
        (0..).map_while(move |index: usize| list.0.lock().unwrap().get(index).cloned())
    }
}

//: List + Data
impl<T: Data + Clone> Data for List<T> {
    fn json(&self) -> String {
        format!("[{}]", self.items().map(|item| item.json()).collect::<Vec<_>>().join(","))
    }
}

//: Map
/// Entries in the order of their insertion, which all who hold them share.
#[derive(Clone)]
struct Map<K, V>(Arc<Mutex<Vec<(K, V)>>>);

impl<K: Clone + PartialEq, V: Clone> Map<K, V> {
    fn new() -> Self {
        Self(Arc::default())
    }

    //: .lookup
    fn lookup(&self, key: K) -> Option<V> {
        self.0.lock().unwrap().iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone())
    }

    //: .get_or
    fn get_or(&self, key: K, default: V) -> V {
        self.lookup(key).unwrap_or(default)
    }

    //: .value_at
    fn value_at(&self, key: K) -> V {
        self.lookup(key).unwrap_or_else(|| fault("the map has no such key"))
    }

    //: .insert
    fn insert(&self, key: K, value: V) -> Option<V> {
        let mut entries = self.0.lock().unwrap();
        if let Some(entry) = entries.iter_mut().find(|entry| entry.0 == key) {
            return Some(std::mem::replace(&mut entry.1, value));
        }
        entries.push((key, value));
        None
    }

    //: .remove
    fn remove(&self, key: K) -> V {
        let mut entries = self.0.lock().unwrap();
        let place = entries.iter().position(|entry| entry.0 == key);
        entries.remove(place.unwrap_or_else(|| fault("the map has no such key"))).1
    }

    //: .len
    fn len(&self) -> i64 {
        self.0.lock().unwrap().len() as i64
    }

    //: .keys
    fn keys(&self) -> List<K> {
        List::of(Vec::from_iter(self.0.lock().unwrap().iter().map(|entry| entry.0.clone())))
    }
}

//: record
fn record(printed: &List<String>, text: String) {
    let mut printed = printed.0.lock().unwrap();
    output(&text);
    printed.push(text);
}
