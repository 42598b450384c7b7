//! What one source file defines, imports and mentions. It is read as tokens, so comments and strings do not count.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

pub type Segments = Vec<String>;

const DEFINING_WORDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];

#[derive(Default)]
pub struct Outline {
    /// The items at the top of the file.
    pub defined: Vec<String>,
    /// Each name that a `use` brings in, with its path. A glob's name is `*`.
    pub bindings: Vec<(String, Segments)>,
    /// Every path in the file, but for those in `pub use` lines and in `mod name { .. }` blocks, such as tests.
    pub mentioned: Vec<Segments>,
}

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut outline = Self::default();
        outline.read(source.parse().expect("the file is Rust"), true);
        outline
    }

    fn read(&mut self, tokens: TokenStream, is_top: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            at += match rest {
                [word, _name, _body_or_semicolon, ..] if is(word, "mod") => 3,
                [word, next, ..] if is(word, "use") && !is(next, "<") => {
                    let end = rest.iter().position(|token| is(token, ";")).expect("a `use` ends");
                    self.read_use(Vec::new(), &rest[1..end], ends_in_pub(before));
                    end
                }
                [word, TokenTree::Ident(name), ..] if is_defining(word) && !is_defining(&rest[1]) => {
                    if is_top {
                        self.defined.push(name.to_string());
                    }
                    2
                }
                [TokenTree::Ident(_), ..] => self.read_path(before, rest),
                [TokenTree::Group(group), ..] => {
                    self.read(group.stream(), false);
                    1
                }
                _ => 1,
            };
        }
    }

    /// Reads one branch of a `use`, such as `b::{c, d as e}`, which goes on from `path`.
    fn read_use(&mut self, mut path: Segments, branch: &[TokenTree], is_reexport: bool) {
        let mut alias = None;
        for (at, token) in branch.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                    for branch in inside.split(|token| is(token, ",")).filter(|branch| !branch.is_empty()) {
                        self.read_use(path.clone(), branch, is_reexport);
                    }
                    return;
                }
                _ if is(token, "*") || is(token, "as") => {
                    alias = Some(branch.get(at + 1).unwrap_or(token).to_string());
                    break;
                }
                // In `a::{self}`, the path is `a`.
                TokenTree::Ident(name) if name != "self" || path.is_empty() => path.push(name.to_string()),
                _ => {}
            }
        }
        if !is_reexport {
            self.mentioned.push(path.clone());
        }
        self.bindings.push((alias.unwrap_or_else(|| path[path.len() - 1].clone()), path));
    }

    /// Reads the path that `tokens` start with, and returns how many of them it takes.
    fn read_path(&mut self, before: &[TokenTree], tokens: &[TokenTree]) -> usize {
        let (mut path, mut rest) = (vec![tokens[0].to_string()], &tokens[1..]);
        while let [TokenTree::Punct(first), second, TokenTree::Ident(name), after @ ..] = rest
            && first.as_char() == ':'
            && is(second, ":")
        {
            path.push(name.to_string());
            rest = after;
        }
        let is_lone_colon = |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ':' && mark.spacing() == Spacing::Alone);
        let is_member = before.last().is_some_and(|token| is(token, ".")) || rest.first().is_some_and(is_lone_colon);
        if path.len() > 1 || !is_member {
            self.mentioned.push(path);
        }
        tokens.len() - rest.len()
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

fn is_defining(token: &TokenTree) -> bool {
    DEFINING_WORDS.iter().any(|word| is(token, word))
}

/// Whether the tokens end in `pub` or `pub(..)`.
fn ends_in_pub(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., word, TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => is(word, "pub"),
        [.., word] => is(word, "pub"),
        [] => false,
    }
}
