use crate::image;

fn findings(text: &str) -> Vec<String> {
    zx81_basic::check(&image(text))
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn each_slip_is_found() {
    for (text, expected) in [
        (
            "1 LET I=1\n2 NEXT I",
            "line 2: NEXT I has no FOR I before it",
        ),
        (
            "1 NEXT I\n2 FOR I=1 TO 2\n3 NEXT I",
            "line 1: NEXT I has no FOR I before it",
        ),
        ("1 FOR I=1 TO 2", "line 1: FOR I has no NEXT I"),
        (
            "1 GOTO 5\n2 CLS\n3 REM\n4 CLS\n5 CLS",
            "line 2: lines 2 to 4 are never reached",
        ),
        ("1 STOP\n2 CLS", "line 2: this line is never reached"),
        (
            "1 INPUT A\n2 IF A>1 THEN GOTO VAL \"2\"",
            "line 2: GOTO 2 jumps to itself, and nothing in the line can end the loop",
        ),
        (
            "1 GOTO 5\n9 CLS",
            "line 1: GOTO 5 goes to a missing line, and so to line 9",
        ),
        (
            "1 GOSUB 5",
            "line 1: GOSUB 5 goes to a missing line, past the last, so the program stops",
        ),
        ("1 LET S=S+1\n2 PRINT S", "line 1: S is used, but never set"),
        (
            "1 LET A=1\n2 PRINT A;A$",
            "line 2: A$ is used, but never set",
        ),
        ("1 LET A$(2)=\"X\"", "line 1: A$ is used, but never set"),
        (
            "1 LET A=1\n2 LET A(1)=A",
            "line 2: the array A is used, but never set up with DIM",
        ),
        (
            "1 GOSUB 2\n2 RETURN",
            "line 2: RETURN can be reached with no GOSUB",
        ),
        (
            "1 LET A=1\n2 LET A=2",
            "line 1: this value of A is never used: line 2 replaces it",
        ),
        (
            "1 PRINT AT 22,0;",
            "line 1: AT's row is 22, not 0 to 21, so the line must fail",
        ),
        (
            "1 DIM A(5)\n2 PRINT A(2*3)",
            "line 2: the subscript is 6, but DIM gives the array A only 5, so the line must fail",
        ),
    ] {
        assert_eq!(findings(text), [expected], "{text}");
    }
}

#[test]
fn common_idioms_are_left_alone() {
    for text in [
        "1 IF INKEY$=\"\" THEN GOTO 1",
        "1 INPUT K\n2 GOTO 10*K\n10 STOP\n20 STOP",
        "1 IF USR 9 THEN PRINT AT 84,0;",
        "1 \\{raw}\\{PLOT}99\\{126}\\{135}\\{70}\\{0}\\{0}\\{0},1\\{126}\\{129}\\{0}\\{0}\\{0}\\{0},\\{PI}",
        "1 STOP\n8 SAVE \"X\"\n9 RUN",
        "#!autorun 8\n1 STOP\n8 GOTO 1",
        "1 GOSUB 5\n2 NEXT I\n3 STOP\n4 REM THEN B\n5 FOR I=1 TO 2\n6 RETURN",
        "1 PRINT A;\"B\";1E5\n#!variables 668100000000",
        "1 DIM A(2)\n2 DIM A$(2)\n3 LET A(1)=1\n4 LET A(2)=CODE A$(1)\n5 LET X=USR 1\n6 LET X=1\n7 LET X=X+1",
    ] {
        assert_eq!(findings(text), [""; 0], "{text}");
    }
}
