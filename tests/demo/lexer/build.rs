//! Turns keywords.txt into an enum and its lookup.
use std::{env, fs, path::Path};

fn main() {
    println!("cargo:rerun-if-changed=keywords.txt");
    let (mut variants, mut arms) = (String::new(), String::new());
    for word in fs::read_to_string("keywords.txt").unwrap().lines() {
        let variant = word[..1].to_uppercase() + &word[1..];
        variants += &format!("{variant},");
        arms += &format!("{word:?} => Some(Keyword::{variant}),");
    }
    let code = format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub enum Keyword {{ {variants} }}
         fn keyword(word: &str) -> Option<Keyword> {{ match word {{ {arms} _ => None }} }}"
    );
    let folder = env::var_os("OUT_DIR").unwrap();
    fs::write(Path::new(&folder).join("keywords.rs"), code).unwrap();
}
