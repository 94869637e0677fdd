//! What the editor may ask about a file, and which check may answer it.

use std::sync::Arc;

use gen_lsp_types::{self as lsp, CodeActionKind, LspRequestMethod as Method, Position, Uri};
use itertools::Itertools;
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};

use super::checks::Question;
use super::text::Text;
use super::wire::Refusal;
use super::{actions, completion, facts, record};

pub enum Request {
    Hover(Position),
    Definition(Position),
    Completion(Position),
    Hints(lsp::Range),
    Actions(lsp::Range),
    /// Code actions of kinds that we have none of.
    OtherActions,
}

/// The answer to `initialize`.
pub fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "verify", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Full, "save": true },
            "hoverProvider": true,
            "definitionProvider": true,
            "inlayHintProvider": true,
            "completionProvider": { "triggerCharacters": completion::TRIGGERS },
            "codeActionProvider": { "codeActionKinds": [CodeActionKind::QuickFix] },
            "executeCommandProvider": { "commands": [record::COMMAND] },
        },
    })
}

impl Request {
    pub fn read(method: &str, params: &Value) -> Result<(Uri, Self), Refusal> {
        let position = || from_value::<Position>(params["position"].clone());
        let range = || from_value::<lsp::Range>(params["range"].clone());
        let request = match Method::from(method) {
            Method::TextDocumentHover => Self::Hover(position()?),
            Method::TextDocumentDefinition => Self::Definition(position()?),
            Method::TextDocumentCompletion => Self::Completion(position()?),
            Method::TextDocumentInlayHint => Self::Hints(range()?),
            Method::TextDocumentCodeAction => match params["context"]["only"].as_array() {
                Some(kinds) if !kinds.iter().any(|it| it == "quickfix" || it == "") => {
                    Self::OtherActions
                }
                _ => Self::Actions(range()?),
            },
            _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
        };
        Ok((from_value(params["textDocument"]["uri"].clone())?, request))
    }

    /// The question for the check of some text, unless it must wait for a later one. A long file takes
    /// a while to check, so an earlier text serves for a line that has not changed, and for completion.
    pub fn for_check(
        &self,
        (uri, now): (&Uri, &Arc<Text>),
        checked: &Arc<Text>,
        is_settled: bool,
        knows_versions: bool,
    ) -> Option<Question> {
        let is_current = Arc::ptr_eq(now, checked);
        let then = |at: Position| if is_current { Ok(at) } else { now.position_in(checked, at) };
        let (uri, now) = (uri.clone(), now.clone());
        Some(match *self {
            Self::OtherActions => Box::new(|_| json!([])),
            Self::Hover(at) => {
                let at = checked.offset(then(at).ok()?);
                Box::new(move |page| json!(facts::hover(page, at, is_settled)))
            }
            Self::Definition(at) => {
                let at = checked.offset(then(at).ok()?);
                Box::new(move |page| json!(facts::definition(page, at)))
            }
            Self::Completion(at) => {
                let near = then(at).unwrap_or_else(|near| near);
                Box::new(move |page| json!(completion::at(page, &now, at, near)))
            }
            Self::Hints(_) | Self::Actions(_) if !is_settled => return None,
            Self::Hints(range) => {
                Box::new(move |page| json!(facts::hints(page, &now.offsets(range))))
            }
            Self::Actions(range) => Box::new(move |page| {
                let actions = actions::at(page, &now.offsets(range));
                json!(
                    actions
                        .iter()
                        .map(|it| it.to_json(&uri, now.version, knows_versions))
                        .collect_vec()
                )
            }),
        })
    }
}
