use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let answer = match &arguments[..] {
        [table, query] => sift::answer(table, query),
        _ => Err("usage: sift TABLE QUERY".into()),
    };
    match answer {
        Ok(text) => print!("{text}"),
        Err(error) => {
            eprintln!("sift: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
