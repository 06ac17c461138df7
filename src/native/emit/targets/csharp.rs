//! C#. A program is an object, and its shared variables are fields.

use super::{Idioms, Language, Table};
use crate::native::emit::Host;

pub const IDIOMS: Idioms = Idioms {
    name: "csharp",
    language: &CSHARP,
    templates: &[ASYNC],
    support: &[],
    dialect: |dialect| dialect.calls_start_tasks = true,
};

const CSHARP: Language = Language {
    host: Host::CSharp,
    templates: &[super::BRACES, TEMPLATES],
    support: include_str!("../support/csharp/Common.cs"),
    hooks: include_str!("../support/csharp/Standalone.cs"),
    comment: "//",
    keywords: "abstract as async await base bool break byte case catch char checked class const continue decimal \
        default delegate do double dynamic else enum event explicit extern false field file finally fixed float for \
        foreach from goto if implicit in int interface internal is lock long nameof namespace new null object \
        operator out override params partial private protected public readonly record ref required return sbyte \
        scoped sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong \
        unchecked unsafe ushort using var virtual void volatile when where while with yield",
    typed: true,
    escape: super::escape_in_eight_digits,
    needs_cell: super::is_shared,
    global_case: str::to_owned,
};

macro_rules! usings {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            "#nullable disable\n#pragma warning disable\nusing System;\nusing System.Collections.Generic;\n",
            "using System.Linq;\nusing System.Threading;\nusing System.Threading.Channels;\n",
            "using System.Threading.Tasks;\n\n",
            $after
        )
    };
}

const TEMPLATES: Table = &[
    ("file", "main.cs"),
    ("build", "dotnet run main.cs -p:PublishAot=false"),
    ("standalone file", usings!("// For $0. Save as $1, then run: $2\n", "class Program\n{\n    $A\n\n$B\n}")),
    ("standalone", "static void Main() => new Program().$0();\n\n$A"),
    ("batch name", "Programs.cs"),
    ("batch entry", "() => new Support.Program$0()"),
    (
        "batch file",
        usings!(
            "",
            "static class Programs { public static readonly Func<Support>[] All = [$0]; }\n\n\
             abstract class Support : Hooks\n{\n    public abstract (string, string) Run();\n$B\n    $A\n}"
        ),
    ),
    (
        "unit",
        "public class Program$1 : Support\n{\n    public override (string, string) Run() => EndingOf(() => $0());\n    $A\n}",
    ),
    ("pause", "Pause();"),
    ("type void", "Unit"),
    ("type bool", "bool"),
    ("type int", "long"),
    ("type string", "string"),
    ("type List", "List<$0>"),
    ("type Box", "Shared<$0>"),
    ("type function", "Func<$2>"),
    ("struct type", "record $0($1);"),
    ("plain struct type", "record $0($1) : IFields\n{\n    public (string, object)[] Fields() => [$2];\n}"),
    ("struct field", "$1 $0"),
    ("struct entry", "($1, $0)"),
    ("function", "$2 $0($1)\n{\n    $A\n}"),
    ("async function", "async Task<$2> $0($1)\n{\n    $A\n}"),
    ("closure", "$3 $0 = ($1) =>\n{\n    $A\n};"),
    ("async closure", "$3 $0 = async ($1) =>\n{\n    $A\n};"),
    ("parameter", "$1 $0"),
    ("end", "return default;"),
    ("global cell", "readonly Shared<$1> $0 = new();"),
    ("declare", "$1 $0 = default;"),
    ("declare cell", "Shared<$1> $0 = new();"),
    ("let", "$2 $0 = $1;"),
    ("let inferred", "var $0 = $1;"),
    ("let mutable", "$2 $0 = $1;"),
    ("let cell", "Shared<$2> $0 = new($1);"),
    ("cell get", "Read($0)"),
    ("cell set", "$0.Set($1);"),
    ("discard", "_ = $0;"),
    ("for", "foreach (var $1 in Items($2)) {\n    $A\n}"),
    ("for range", "foreach (long $1 in Range($2, $3)) {\n    $A\n}"),
    ("labelled", "{\n    $A\n}\n$0:;"),
    ("leave", "goto $0;"),
    ("unreachable", "throw new System.Diagnostics.UnreachableException();"),
    ("throw", "throw new Thrown($0);"),
    ("try", "try {\n    $A\n} catch (Exception $0) {\n    $B\n}"),
    ("caught", "Caught<$T>($0)"),
    ("finally", "try {\n    $A\n} finally {\n    $B\n}"),
    ("void", "default(Unit)"),
    ("integer", "$0L"),
    ("+", "Checked((Int128)$0 + $1)"),
    ("-", "Checked((Int128)$0 - $1)"),
    ("*", "Checked((Int128)$0 * $1)"),
    ("quotient", "Quotient($0, $1)"),
    ("remainder", "Remainder($0, $1)"),
    ("equal?", "Json($0) == Json($1)"),
    ("show int", "Show($0)"),
    ("show bool", "$0 ? \"true\" : \"false\""),
    ("string length", "$0.EnumerateRunes().LongCount()"),
    ("join strings", "string.Concat(Items($0))"),
    ("list", "new $T([$*])"),
    ("snapshot", "Snapshot($0)"),
    ("traced print", "Record($0, $1)"),
    ("cons", "Cons($0, $1)"),
    ("car", "ItemAt($0, 0)"),
    ("cdr", "RestOf($0)"),
    ("empty?", "Length($0) == 0"),
    ("length", "Length($0)"),
    ("list-ref", "ItemAt($0, $1)"),
    ("list-set!", "SetItem($0, $1, $2)"),
    ("append!", "Append($0, $1)"),
    ("box", "new $T($0)"),
    ("unbox", "Read($0)"),
    ("set-box!", "$0.Set($1)"),
    ("struct", "new $T($*)"),
    ("struct part", "$0"),
    ("field", "$0.$1"),
    ("print", "Output($0)"),
    ("os/time", "Now()"),
    ("assert", "Require($0, $1)"),
];

pub const ASYNC: Table = &[
    ("type Task", "Task<$0>"),
    ("type Lock", "SemaphoreSlim"),
    ("type Channel", "Channel<$0>"),
    ("type Event", "TaskCompletionSource<Unit>"),
    ("type Notify", "Notify"),
    ("os/block", "$0.GetAwaiter().GetResult()"),
    ("os/io", "Io($0, $1)"),
    ("sleep", "Task.Delay(Delay($0))"),
    ("sleep call", "Done(Task.Delay(Delay($0)))"),
    ("timeout", "await $1.WaitAsync(Delay($0))"),
    ("race", "await await Task.WhenAny($*)"),
    ("race call", "Task.WhenAny($*).Unwrap()"),
    ("all call", "Listed(Task.WhenAll($*))"),
    ("all", "new $T(await Task.WhenAll($*))"),
    ("all ignored", "await Task.WhenAll($*)"),
    ("group", "List<Task> $0 = [];\n$A"),
    ("group spawn", "Enlist($1, $0)"),
    ("group end", "await Task.WhenAll($0)"),
    ("detach", "_ = $0"),
    ("shield", "await $0"),
    ("lock", "new SemaphoreSlim(1)"),
    ("with", "await $0.WaitAsync();\ntry {\n    $A\n} finally {\n    $0.Release();\n}"),
    ("channel", "Channel.CreateUnbounded<$I>()"),
    ("bounded channel", "Channel.CreateBounded<$I>(Capacity($0))"),
    ("send", "await $0.Writer.WriteAsync($1)"),
    ("recv", "await $0.Reader.ReadAsync()"),
    ("send call", "Done($0.Writer.WriteAsync($1).AsTask())"),
    ("recv call", "$0.Reader.ReadAsync().AsTask()"),
    ("event", "new TaskCompletionSource<Unit>()"),
    ("event-set", "$0.TrySetResult(default)"),
    ("wait Event", "await $0.Task"),
    ("notify", "new Notify()"),
    ("notify-all", "$0.NotifyAll()"),
    ("wait Notify", "await $0.Next"),
    ("yield", "await Task.Yield()"),
    ("yield call", "Yielded()"),
    ("block", "Thread.Sleep(Delay($0))"),
    ("block-on", "$0.GetAwaiter().GetResult()"),
];
