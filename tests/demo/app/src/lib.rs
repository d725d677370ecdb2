//! The tables that sift knows, and one function to query them.
use derive::Record;
use std::error::Error;

#[derive(Clone, Debug, PartialEq, Record)]
pub struct Planet {
    name: &'static str,
    radius_km: u32,
    rocky: bool,
}

#[derive(Clone, Debug, PartialEq, Record)]
pub struct Moon {
    name: &'static str,
    planet: &'static str,
    found: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Record)]
pub struct Probe {
    name: &'static str,
    launched: u16,
}

fn planets() -> [Planet; 4] {
    [
        ("Earth", 6371, true),
        ("Mars", 3390, true),
        ("Jupiter", 69911, false),
        ("Saturn", 58232, false),
    ]
    .map(|(name, radius_km, rocky)| Planet {
        name,
        radius_km,
        rocky,
    })
}

fn moons() -> [Moon; 4] {
    [
        ("Moon", "Earth", None),
        ("Io", "Jupiter", Some(1610)),
        ("Europa", "Jupiter", Some(1610)),
        ("Titan", "Saturn", Some(1655)),
    ]
    .map(|(name, planet, found)| Moon {
        name,
        planet,
        found,
    })
}

fn probes() -> [Probe; 3] {
    [("Voyager 1", 1977), ("Galileo", 1989), ("Cassini", 1997)]
        .map(|(name, launched)| Probe { name, launched })
}

pub fn answer(table: &str, query: &str) -> Result<String, Box<dyn Error>> {
    let query = parse::parse(query)?;
    let rows = match table {
        "planets" => engine::run(&query, &planets()),
        "moons" => engine::run(&query, &moons()),
        "probes" => engine::run(&query, &probes()),
        _ => Err(format!("no table '{table}'; try planets, moons or probes")),
    };
    Ok(engine::layout::table(&rows?))
}
