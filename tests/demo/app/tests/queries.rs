#[test]
fn groups_are_counted_and_ranked() {
    let query = "select planet, count(name) group by planet order by count(name) desc limit 2";
    assert_eq!(
        sift::answer("moons", query).unwrap(),
        "Jupiter  2\nEarth    1\n"
    );
}

#[test]
fn products_bind_tighter_than_comparisons() {
    let query = "select name where rocky and radius_km * 2 > 10000";
    assert_eq!(sift::answer("planets", query).unwrap(), "Earth\n");
}
