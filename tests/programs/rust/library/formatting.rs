use std::time::Duration;

fn main() {
    let (name, width) = ("né", 6);
    println!("[{name:>width$}] [{name:-^7}] [{:<4}] [{:+05}] [{:#x}] [{:08.3}]", 1, 42, 255, 3.14159);
    println!("{:?} {:?} {} {:?} {{}}", "a\n\"b\"", '\'', 1.0, (1.0, (), [Some(1)]));
    println!("{:?} {:.1?}", Duration::from_millis(1500), Duration::from_micros(1250));
    println!("{} {} {} {:?}", -7 / 2, -7 % 2, 300_i32 as u8, 200_u8.checked_add(100));
    let mut text = String::from(" Hello");
    text += ", world ";
    text.push('!');
    println!("{} {:?}", text.trim().to_uppercase(), text.split_once(','));
}
