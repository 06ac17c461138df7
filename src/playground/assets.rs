//! The page's files, which are built in.

use super::http::Response;

macro_rules! built_in {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

static FILES: &[(&str, &str)] = built_in! {
    "index.html" "icon.svg" "theme.css" "layout.css" "editor.css" "chips.css" "views.css" "player.css"
    "start.js" "main.js" "state.js" "links.js" "server.js" "inquiry.js" "dom.js" "chips.js"
    "controls.js" "tabs.js" "keys.js" "notice.js" "freshness.js"
    "editor/sheet.js" "editor/typing.js" "editor/remarks.js" "editor/highlight.js"
    "program/changes.js" "program/difference.js" "program/drafts.js" "program/files.js" "program/languages.js"
    "program/switching.js"
    "run/player.js" "run/course.js" "run/timeline.js" "run/machine.js"
    "views/outcomes.js" "views/why.js" "views/design.js" "views/findings.js" "views/code.js" "views/help.js"
};

pub fn get(path: &str) -> Option<Response> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, body) = FILES.iter().find(|&&(name, _)| name == path)?;
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some(Response { status: 200, media_type, body: body.into() })
}
