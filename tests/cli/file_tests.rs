//! `test` and `test --bless`.

use crate::cli::{Finished, Folder, UNBOUNDED, fan, run};

/// In tokio it prints "AB" or "BA", and in asyncio "BA".
const RACE: &str = "async fn f():\n  print('A')\nasync fn main():\n  let job = spawn f()\n  print('B')\n  await job\n";

fn test(program: &str, comment: &str) -> Finished {
    Folder::with("a.await", format!("{program}# {comment}\n")).run("test a.await --max-memory 2M")
}

#[test]
fn the_examples_pass_their_own_tests() {
    let programs = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap();
    let report = run(&format!("test {programs} --json")).exits(0).json();
    assert!(report["totals"]["files"].as_u64().unwrap() >= awaitlab::examples::ALL.len() as u64);
}

#[test]
fn the_programs_that_test_constructs_and_variants_pass() {
    let programs = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap();
    assert!(run(&format!("test {programs} --json")).exits(0).json()["totals"]["files"].as_u64().unwrap() > 30);
}

#[test]
fn true_claims_pass() {
    for comment in [
        r#"expect tokio smol exact late outcomes: "BA", "AB""#,
        "expect tokio outcomes: \"AB\" value,\n#   \"BA\" value null",
        "expect tokio workers=1 count: 2",
        r#"expect swift trio possible: "BA""#,
        r#"expect asyncio, trio impossible: "AB", "B""#,
        r#"expect tokio impossible: "AB" error, "BA" value 1"#,
        "expect all matches: /[AB]{2}/",
        "expect lc unsupported",
    ] {
        test(RACE, comment).exits(0).says("passed");
    }
    let throws = "async fn main():\n  print('# expect')\n  throw [1, 2]\n";
    test(throws, r##"expect trio outcomes: "# expect" error [1, 2]"##).exits(0);
    Folder::with("a.sexp", ";; expect lc outcomes: \"\" fault\n(car 1)").run("test a.sexp").exits(0);
}

#[test]
fn false_claims_fail_with_their_place_and_cause() {
    for (comment, cause) in [
        (r#"expect tokio outcomes: "AB", "C""#, r#"it can give "BA"; it cannot give "C""#),
        (r#"expect asyncio outcomes: "BA" deadlock"#, r#"it can give "BA"; it cannot give "BA" deadlock"#),
        ("expect tokio count: 1", "it has 2 outcomes"),
        ("expect tokio count: infinite", "it has 2 outcomes"),
        (r#"expect asyncio possible: "BA", "AB""#, r#"it cannot give "AB""#),
        ("expect tokio impossible: \"C\"\n#   \"AB\"", r#"it can give "AB""#),
        ("expect tokio matches: /B./", r#"it can give "AB""#),
        ("expect asyncio matches: /B/", r#"it can give "BA""#),
        ("expect tokio unsupported", "it has every form"),
        (r#"expect lc possible: "BA""#, "lc"),
    ] {
        test(RACE, comment).exits(1).says(cause).says("a.await:7:1");
    }
}

#[test]
fn a_mistyped_test_is_an_error() {
    for comment in [
        r#"expct tokio outcomes: "AB""#,
        r#"Expect tokio outcomes: "AB""#,
        r#"tokio impossible: "AB""#,
        r#"expect: tokio outcomes: "AB""#,
        r#"expect tokio outcome: "AB""#,
        r#"expect tokio outcomes "AB""#,
        r#"expect toko outcomes: "AB""#,
        r#"expect tokio exactly outcomes: "AB""#,
        r#"expect late outcomes: "AB""#,
        r#"expect tokio workers=0 outcomes: "AB""#,
        r#"expect tokio impossible: "C" "AB""#,
        r#"expect tokio impossible: "AB" eror"#,
        "expect tokio impossible: AB",
        "expect tokio impossible:",
        "expect tokio count: many",
        "expect tokio matches: A*",
        "expect tokio matches: /(A/",
        "expect",
    ] {
        test(&format!("{RACE}# expect tokio count: 2\n"), comment).exits(2).remarks("a.await:8:");
    }
    test(RACE.trim_end(), "expect tokio count: 2").exits(2).remarks("a line of its own");
    test(RACE, "Expected: a race, as we expect.\n# expect tokio count: 2").exits(0);
}

#[test]
fn having_no_tests_is_no_pass() {
    let folder = Folder::with("tests/none.await", RACE);
    folder.write("tests/some.await", format!("{RACE}# expect tokio count: 2\n"));
    folder.write("empty/notes.txt", "");
    folder.run("test tests").exits(2).remarks("none.await has no tests").says("1 check passed");
    folder.run("test tests/some.await --model trio").exits(2).remarks("no tests for that model");
    folder.run("test empty").exits(2).remarks("no .await or .sexp file");
}

#[test]
fn an_incomplete_search_decides_only_what_is_certain() {
    for claim in [r#"impossible: "x""#, r#"possible: "x""#, "matches: /[0-9]+/", "count: infinite"] {
        test(UNBOUNDED, &format!("expect tokio {claim}")).exits(3).says("incomplete");
    }
}

#[test]
fn bless_writes_tests_that_pass_and_then_changes_nothing() {
    let folder = Folder::with("a.await", RACE);
    folder.run("test --bless a.await").exits(0).says("blessed").says("14 checks passed");
    let blessed = folder.read("a.await");
    let tests = r#"
# expect asyncio trio exact late outcomes: "BA"
# expect javascript csharp exact late outcomes: "AB"
# expect swift tokio smol exact late outcomes: "AB", "BA"
"#;
    assert_eq!(blessed, format!("{RACE}{tests}"));
    folder.run("test --bless a.await").exits(0).says("ok");
    assert_eq!(folder.read("a.await"), blessed);
}

#[test]
fn bless_rewrites_only_stale_lines_of_its_own() {
    let file = |stale: &str| {
        let head = "\u{feff}; expect exn   outcomes:\"\\n; expect lc count: 9\"\r\n";
        format!("{head}{stale}\r\n; note  \r\n(print \"\r\n; expect lc count: 9\") ; end\r\n; expect lc matches: /x/")
    };
    let folder = Folder::with("a.sexp", file("; expect lc outcomes: \"old\",\r\n;  \"older\""));
    folder.run("test --bless a.sexp").exits(1).says("a.sexp:6:1");
    assert_eq!(folder.read("a.sexp"), file(r#"; expect lc late outcomes: "\n; expect lc count: 9""#));
}

#[test]
fn bless_keeps_a_comment_that_starts_with_a_quote() {
    for comment in ["# \"Important\"", "#   \"Indented\"", "\n# \"Quoted\" is a word", "# \"One\",\n# \"two\""] {
        for stale in ["outcomes: \"old\"", "outcomes: \"old\",\n#   \"older\"", "unsupported"] {
            let file = |test: &str| format!("# expect asyncio late {test}\n{comment}\n{RACE}");
            let folder = Folder::with("a.await", file(stale));
            folder.run("test --bless a.await").exits(0);
            assert_eq!(folder.read("a.await"), file("outcomes: \"BA\""));
        }
    }
}

#[test]
fn bless_wraps_long_lists_and_counts_huge_ones() {
    let folder = Folder::with("small.await", fan(3));
    folder.write("large.await", fan(5));
    folder.run("test --bless . --model tokio --clock late").exits(0).says("2 checks passed");
    assert!(folder.read("small.await").lines().all(|line| line.len() <= 100));
    assert!(folder.read("large.await").ends_with("\n\n# expect tokio late count: 113400\n"));
}

#[test]
fn bless_refuses_an_incomplete_search() {
    let folder = Folder::with("a.await", UNBOUNDED);
    folder.run("test --bless a.await --model asyncio --model tokio --max-memory 2M").exits(3).says("left as it was");
    assert_eq!(folder.read("a.await"), UNBOUNDED);
}

#[cfg(unix)]
#[test]
fn bless_keeps_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = Folder::with("a.await", RACE);
    symlink("a.await", folder.path("link.await")).unwrap();
    fs::set_permissions(folder.path("a.await"), Permissions::from_mode(0o444)).unwrap();
    folder.run("test --bless link.await").exits(2).remarks("read-only");
    fs::set_permissions(folder.path("a.await"), Permissions::from_mode(0o750)).unwrap();
    fs::hard_link(folder.path("a.await"), folder.path("twin.await")).unwrap();
    let identity = || fs::metadata(folder.path("a.await")).map(|file| (file.ino(), file.uid(), file.gid())).unwrap();
    let before = identity();
    folder.run("test --bless link.await").exits(0);
    assert_eq!((identity(), folder.read("twin.await")), (before, folder.read("a.await")));
    assert!(folder.path("link.await").is_symlink() && folder.read("a.await").contains("expect"));
    assert_eq!(fs::metadata(folder.path("a.await")).unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn bless_loses_nothing_if_it_cannot_write() {
    let text = format!("# {}\n{}", "long ".repeat(50), fan(3));
    let folder = Folder::with("a.await", &text);
    let mut shell = std::process::Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" test --bless a.await";
    let ended =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_awaitlab")]).current_dir(folder.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot bless a.await"), "{ended:?}");
    assert_eq!((folder.read("a.await"), std::fs::read_dir(folder.path("")).unwrap().count()), (text, 1));
}
