//! JSON is read as JSON.

use boardproof::input::Reader;

use super::check;

#[test]
fn every_board_at_any_depth_is_answered_in_order() {
    check(&[
        (r#"{"land":["S.D"],"others":[{"land":["S..D"]}]}"#, "2 3"),
        (r#"{"others":[{"land":["S..D"]}],"land":["S.D"]}"#, "3 2"),
        (r#"{"tests":[{"board":@,"expected":1}]}"#, "1"),
        (r#"{"board":@,"land":["S.D"]}"#, "1 2"),
        (r#"{"board":{"name":"a","board":@}}"#, "1"),
        (r#"{"board":@,"x":{"land":{},"board":{ }}}"#, "1"),
        (r#"{"a":[1,null,"}",[[2],{"b":{"land":["S.D"]}}]],"c":{},"board":@}"#, "2 1"),
        (r#"[[{"board":@}],[[[[{"land":["S.D"]}]]]],@]"#, "1 2 1"),
        (r#"["first",{"board":@}]"#, "note@1 1"),
        ("Tests\n{\n \"a\": [\n  {\"n\": 1},\n  {\"board\": @}\n ]\n}", "1"),
        (r#"const x = {board: @, more: [{land: ["S.D"]}]};"#, "1 2"),
        (r#"x = {"tests": [{"board": @}], "spare": ["S.D"]}"#, "1 2"),
        (
            &format!(
                "{}@{}",
                r#"{"a":[{"board":@,"b":"#.repeat(500) + r#"{"land":"#,
                "}".to_owned() + &"}]}".repeat(500)
            ),
            &["1"; 501].join(" "),
        ),
    ]);
}

#[test]
fn each_expected_goes_with_the_board_of_its_own_object() {
    let text = r#"{"land":["SD"],"x":[{"expected":7,"land":["SD"]},
                   {"land":["SD"]},{"land":["SS"]}],"expected":-1}"#;
    let items = Reader::new(text.as_bytes());
    let items = items.map(|it| it.map(|it| (it.expected, it.line)).map_err(|it| it.line()));
    let owed = [Ok((Some(None), 1)), Ok((Some(Some(7)), 1)), Ok((None, 2)), Err(2)];
    assert_eq!(items.collect::<Vec<_>>(), owed);
}

#[test]
fn a_key_inside_a_list_still_has_a_line() {
    let entry = Reader::new(&b"\n{\"route\":[\"land\":[\"SD\"]]}"[..]).next().unwrap().unwrap();
    assert_eq!(entry.line, 2);
}

#[test]
fn a_list_of_strings_is_a_grid_whatever_they_start_with() {
    for start in [r"\u0050 ##", r"\t //", "S#.board:", "S].b "] {
        check(&[(&format!("@\n[\"{start}@\"]"), "1 error@2")]);
    }
}

#[test]
fn what_is_not_read_has_a_note() {
    for member in [
        r#""grid":@"#,
        r#""Board":["S.D"]"#,
        r#""more":[[["S","D"]],@]"#,
        r#""a":{"grid":[[-1,0],[-1,3]]}"#,
        r#""a":{"board":null}"#,
        r#""a":{"input":"board = @"}"#,
        r#""a":["S.D\n.*."]"#,
        r#""a":{"expected":1}"#,
        r#""expcted":1"#,
        r#""excepted":1"#,
        r#""Expected":1"#,
        r#""expect":1"#,
        r#""expected_output":1"#,
    ] {
        check(&[(&format!("{{\"board\":@,\n{member}}}"), "note@2 1")]);
    }
    check(&[
        (r#"{"input":{"board":@},"expected":5}"#, "1 note@1"),
        (r#"[{"id":1},{"board":@}]"#, "note@1 1"),
        (r#"{"boards":[@]}"#, "note@1 error@1"),
        (r#"{"land":{}}"#, "error@1"),
    ]);
}

#[test]
fn other_data_has_none() {
    for member in [
        r#""flood_times":[[-1,-1],[-1,-1]],"route":[[0,0],[0,1]],"answer":1"#,
        r#""path":[[0,0],[0,1],[1,1]],"tags":["x","y"],"ids":[1,2,-1]"#,
        r#""explanation":"from S to D","export":true,"name":"Snakes","meta":{}"#,
    ] {
        check(&[(&format!(r#"{{{member},"board":@}}"#), "1")]);
    }
}
