//! Reads what Rust's standard library and its test harness print around a program's own output.

/// What a test binary has printed so far, without the harness's part.
pub(super) fn without_harness(output: &str) -> String {
    let Some((_, rest)) = output.strip_prefix("\nrunning ").and_then(|rest| rest.split_once('\n')) else {
        return output.strip_prefix('\n').unwrap_or(output).into();
    };
    let finished = rest.rsplit_once("\ntest result: ").map(|(tests, _)| match tests.find("FAILED\n\nfailures:\n") {
        Some(at) => &tests[..at + "FAILED\n".len()],
        None => tests.find("\n\nfailures:\n").map_or(tests, |at| &tests[..=at]),
    });
    let mut text = String::new();
    for (index, line) in finished.unwrap_or(rest).split_inclusive('\n').enumerate() {
        let heading = line.strip_prefix("test ").and_then(|rest| rest.split_once(" ... "));
        match heading.filter(|_| index == 0 || take_verdict(&mut text)) {
            Some((_, own)) if own == "ignored\n" || own.starts_with("ignored, ") => text += "ok\n",
            Some((_, own)) => text += own,
            None => text += line,
        }
    }
    if finished.is_some() {
        take_verdict(&mut text);
    }
    text
}

/// Removes the word with which the harness ends a test, and says whether it was there.
fn take_verdict(text: &mut String) -> bool {
    let kept = ["ok\n", "FAILED\n"].into_iter().find_map(|verdict| text.strip_suffix(verdict)).map(str::len);
    kept.inspect(|&length| text.truncate(length)).is_some()
}

/// The error that ended a program, as the model words it: the last panic, of `main` if it had one, or what it returned.
pub(super) fn complaint_of(stderr: &str) -> Option<String> {
    let stderr = format!("\n{stderr}");
    let panic = |opening: &str| {
        let at = stderr.rfind(opening)?;
        let (_, message) = stderr[at + 1..].split_once('\n').filter(|(place, _)| place.contains(" panicked at "))?;
        let ends = ["\nnote: run with `RUST_BACKTRACE", "\n\nthread '"].into_iter().filter_map(|end| message.find(end));
        Some((at, format!("panicked: {}", &message[..ends.min().unwrap_or(message.trim_end_matches('\n').len())])))
    };
    let returned = stderr.rfind("\nError: ").map(|at| (at, stderr[at..].trim_matches('\n').to_owned()));
    panic("\nthread 'main'").max(returned).or_else(|| panic("\nthread '")).map(|(_, text)| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_tests_print_is_kept() {
        let passed = "\nrunning 3 tests\ntest a ... one\nok\nok\ntest b ... ignored\ntest c ... twook\n\n\
            test result: ok. 2 passed\n\n";
        let failed =
            "\nrunning 1 test\ntest a ... one\nFAILED\n\nfailures:\n\nfailures:\n    a\n\ntest result: FAILED.\n";
        let hung = "\nrunning 2 tests\ntest a ... ok\ntest b - should panic ... ok\n";
        assert_eq!([passed, failed, hung, "\n"].map(without_harness), ["one\nok\ntwo", "one\n", "ok\n", ""]);
    }

    #[test]
    fn a_failure_is_worded_as_in_the_model() {
        let task =
            "\nthread 'worker' (8) panicked at a.rs:1:1:\nearly\nnote: run with `RUST_BACKTRACE=1` to see more\n";
        let main = format!("{task}\nthread 'main' (7) panicked at a.rs:2:1:\ntwo\nlines\n");
        assert_eq!(complaint_of(task).unwrap(), "panicked: early");
        assert_eq!(complaint_of(&main).unwrap(), "panicked: two\nlines");
        assert_eq!(complaint_of(&format!("{main}Error: Closed\n")).unwrap(), "Error: Closed");
        assert_eq!(complaint_of("bye\n"), None);
    }
}
