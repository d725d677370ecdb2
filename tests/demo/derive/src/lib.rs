//! `#[derive(Record)]`, for structs with named fields of simple types.
use proc_macro::{Delimiter, TokenStream, TokenTree};

fn field_names(body: TokenStream) -> Vec<String> {
    let tokens: Vec<String> = body.into_iter().map(|token| token.to_string()).collect();
    let before_colons = tokens.windows(2).filter(|pair| pair[1] == ":");
    before_colons.map(|pair| pair[0].clone()).collect()
}

#[proc_macro_derive(Record)]
pub fn derive_record(item: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = item.into_iter().collect();
    let (name, fields) = match &tokens[..] {
        [.., name, TokenTree::Group(body)] if body.delimiter() == Delimiter::Brace => {
            (name, field_names(body.stream()))
        }
        _ => panic!("a Record needs named fields"),
    };
    let arms: Vec<String> = fields
        .iter()
        .map(|field| format!("{field:?} => Some(self.{field}.clone().into()),"))
        .collect();
    let code = format!(
        "impl value::Record for {name} {{
            const FIELDS: &'static [&'static str] = &{fields:?};
            fn field(&self, name: &str) -> Option<value::Value> {{
                match name {{ {} _ => None }}
            }}
        }}",
        arms.concat()
    );
    code.parse().unwrap()
}
