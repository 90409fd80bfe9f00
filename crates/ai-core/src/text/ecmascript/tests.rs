use super::*;

fn parse(text: &str) -> Result<String, Flaw> {
    parse_statements(text, &|name| name == "Near").map(|own| own.code.text(Chart))
}

#[test]
fn a_script_reads_back_as_it_prints() {
    for (text, printed) in [
        ("var a=1,b;a+=.5 // half\nb=a%2;;", "a = 1; a += 0.5; b = a % 2"),
        ("a|b==c&d<e<<1", "a | b == c & d < e << 1"),
        ("(a|b)===(c?d:e)", "(a | b) === (c ? d : e)"),
        ("a - -b+ +c- - -1", "a - -b + +c - -(-1)"),
        ("i++\n--j", "i++; j-- - 1"),
        ("typeof x.y[0]!='undefined'&&'k'in r", "typeof x.y[0] != 'undefined' && 'k' in r"),
        (r#"s="it's\u4e2d\n""#, r"s = 'it\'s中\n'"),
        (
            "xs.push({a:null,'b c':[NaN]});Math.min(1,2)",
            "xs.push({a: null, 'b c': [NaN]}); Math.min(1, 2)",
        ),
        ("index=Near(who=elder)||In('A')", "index = Near(who=elder) || In('A')"),
    ] {
        assert_eq!(parse(text).as_deref(), Ok(printed));
        assert_eq!(parse(printed).as_deref(), Ok(printed));
    }
}

#[test]
fn what_is_beyond_assignments_is_refused_by_name() {
    for (text, what) in [
        ("function f() {}", "a function"),
        ("xs.slice(x => x)", "a function"),
        ("(function() {})()", "a function"),
        ("alert(1)", "the function `alert`"),
        ("console.log(1)", "the function `console.log`"),
        ("if (a) b = 1", "`if`"),
        ("d = new Date()", "`new`"),
        ("a ?? b", "`??`"),
        ("Number.MAX_VALUE", "`Number.MAX_VALUE`"),
        ("a.toString(16)", "`toString` with a radix"),
        ("a = 010", "a number with a leading zero"),
        (&"(".repeat(10_000), "more than 256 levels of nesting"),
    ] {
        assert_eq!(parse(text), Err(Flaw::Refused(what.into())), "{text:.20}");
    }
}

#[test]
fn a_place_that_would_be_worked_out_twice_must_be_steady() {
    for text in ["a[i++] += 1", "a[q.shift()]--", "++a[i = 1]", "a[Math.random()].push(1)"] {
        assert!(matches!(parse(text), Err(Flaw::Refused(_))), "{text}");
    }
    assert!(parse("a[i++] = 1; a[i + 1] += q.shift()").is_ok());
}

#[test]
fn what_is_not_ecmascript_is_a_syntax_error() {
    for text in ["return", "a b", "1 = 2", "'a", "a +", "3x", "a := 1"] {
        assert!(matches!(parse(text), Err(Flaw::Syntax(_))), "{text}");
    }
}
