//! Bad input and usage get a clear error and exit code 2; files as people save them read like clean ones.

use crate::cli::{Folder, run};

#[test]
fn bad_usage_is_explained() {
    for (arguments, complaint) in [
        ("", "Usage"),
        ("outcomes eagerness", "--model"),
        ("outcomes eagerness --model toko", "there is no model `toko`; the models are asyncio,"),
        ("compare eagerness --workers 0", "1 or more"),
        ("compare eagerness --jobs 0", "1 or more"),
        ("compare eagerness --max-seconds 0", "above 0"),
        ("compare eagerness --max-seconds nan", "above 0"),
        ("compare eagerness --max-memory lots", "such as 500M"),
        ("compare eagerness --clock early", "early"),
        ("compare missing.await", "cannot read missing.await: there is no such file"),
        ("compare .", "it is a folder"),
        ("compare -", "--syntax"),
        ("diff eagerness --model trio", "--against"),
        ("diff - - --model trio --syntax sexp", "only one"),
        ("run eagerness --model trio --schedule '?!'", "cannot replay"),
        ("examples nothing", "no example"),
    ] {
        assert_eq!(run(arguments).exits(2).remarks(complaint).stdout, "");
    }
}

#[test]
fn bad_files_are_explained() {
    let utf16: Vec<_> = "\u{feff}(void)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, contents, complaint) in [
        ("a.await", &b"async fn main():\n  print(nothing)\n"[..], "a.await:2:9"),
        ("a.await", b"", "main"),
        ("a.sexp", b"(print\n \"A\"", "a.sexp:1:1"),
        ("a.sexp", b"\n(print \"caf\xe9\")", "line 2 is not UTF-8"),
        ("a.sexp", &utf16, "line 1 is not UTF-8"),
        ("a.txt", b"(void)", "--syntax"),
        ("a.sexp", " ".repeat((4 << 20) + 1).as_bytes(), "longer than 4 MiB"),
        ("a.sexp", ("(not ".repeat(2001) + "#t" + &")".repeat(2001)).as_bytes(), "nested more than 2000"),
        ("a.await", format!("fn main():\n  print({}", "(".repeat(100_000)).as_bytes(), "nested more than 2000"),
    ] {
        Folder::with(name, contents).run(&format!("compare {name}")).exits(2).remarks(complaint);
    }
}

#[test]
fn a_program_just_within_the_limits_runs() {
    let nested = "(not ".repeat(1999) + "#t" + &")".repeat(1999);
    let folder = Folder::with("a.sexp", nested.clone() + &" ".repeat((4 << 20) - nested.len()));
    folder.run("compare a.sexp").exits(0).says(r#""" value false"#);
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    run("compare /dev/zero --syntax await").exits(2).remarks("longer than 4 MiB");
}

#[test]
fn a_byte_order_mark_crlf_and_tabs_change_nothing() {
    let folder = Folder::with("A.AWAIT", "\u{feff}async fn main():  \r\n\tprint('A')\r\n");
    assert_eq!(folder.run("run A.AWAIT --model asyncio").exits(0).stdout, "A");
}
