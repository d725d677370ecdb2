//! Tokens to a syntax tree.
mod combine;
mod grammar;
pub mod tree;

use std::error::Error;

pub fn parse(text: &str) -> Result<tree::Query, Box<dyn Error>> {
    match grammar::query(&lexer::tokenize(text)?) {
        Some((query, [])) => Ok(query),
        Some((_, [token, ..])) => Err(format!("unexpected {token:?}").into()),
        None => Err("a query starts with 'select' and a column".into()),
    }
}
