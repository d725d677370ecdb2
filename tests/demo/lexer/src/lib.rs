//! Query text to tokens.
use std::{error::Error, fmt};

include!(concat!(env!("OUT_DIR"), "/keywords.rs"));

const SIGNS: [&str; 13] = [
    "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ",",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Keyword(Keyword),
    Name(String),
    Number(i64),
    Text(String),
    Sign(&'static str),
}

#[derive(Debug, PartialEq)]
pub struct LexError {
    pub offset: usize,
}

impl fmt::Display for LexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no token starts at byte {}", self.offset)
    }
}

impl Error for LexError {}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

fn next_token(text: &str) -> Option<(Token, &str)> {
    if let Some(sign) = SIGNS.iter().find(|sign| text.starts_with(**sign)) {
        return Some((Token::Sign(sign), &text[sign.len()..]));
    }
    if let Some(quoted) = text.strip_prefix('\'') {
        let (inside, rest) = quoted.split_once('\'')?;
        return Some((Token::Text(inside.to_owned()), rest));
    }
    let (word, rest) = split_while(text, |c| c.is_alphanumeric() || c == '_');
    let token = match keyword(&word.to_lowercase()) {
        Some(keyword) => Token::Keyword(keyword),
        None if word.chars().next()?.is_ascii_digit() => Token::Number(word.parse().ok()?),
        None => Token::Name(word.to_owned()),
    };
    Some((token, rest))
}

pub fn tokenize(text: &str) -> Result<Vec<Token>, LexError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let offset = text.len() - rest.len();
        let (token, after) = next_token(rest).ok_or(LexError { offset })?;
        tokens.push(token);
        rest = after.trim_start();
    }
    Ok(tokens)
}

#[test]
fn an_open_quote_is_an_error() {
    assert_eq!(tokenize("a = 'b"), Err(LexError { offset: 4 }));
}
