//! The pieces of text that boards are spelt with. `@` stands for a board.

/// The opener of a board and of a row, and the closer of a row and of a board.
pub const BRACKETS: &[[&str; 4]] = &[
    ["[", "[", "]", "]"],
    ["{", "{", "}", "}"],
    ["[", "(", ")", "]"],
    ["vec![", "vec![", "]", "]"],
    ["new int[][]{", "new int[]{", "}", "}"],
    ["listOf(", "intArrayOf(", ")", ")"],
    ["List.of(", "List.of(", ")", ")"],
    ["[]string{", "[]string{", "}", "}"],
    ["[\n  ", "[ ", " ]", "\n]"],
];

pub const QUOTES: &[[&str; 2]] = &[
    ["b\"", "\".to_vec()"],
    ["\"", "\""],
    ["'", "'"],
    ["“", "”"],
    ["‘", "’"],
    ["&quot;", "&quot;"],
    ["&#39;", "&#39;"],
];

pub const FRAMES: &[&str] = &[
    "@",
    "```json\n@\n```",
    "Input: board = @\nOutput: 4\nExplanation: from (0, 0) by [[0,1],[1,1],[2,1]] to board[i][j].",
    "**Example 2:**\n\n**Input:** land = @\n**Output:**\n-1\nConstraints:\n[1, n2]",
    "示例 1：\n输入：land = @\n输出：3\n解释：见图【1】。",
    "<pre>\n<strong>Input:</strong> @\n<strong>Output: </strong>1\n</pre>",
    "Output: 1\nCase 2: @",
    "tests.add(check(2, @));",
    "// old = [[0]]\nint grid[6][6] = @; /* [[1]] */",
    "assert solve(@) == cases[\"first\"]",
    "array(@, dtype=int)",
    "Input: @",
];

/// Here `@` stands for an object's members.
pub const OBJECTS: &[&str] =
    &["{@}", "{\n  @\n}", "[{@}]", r#"{"n":[1],"tests":[{@}]}"#, "const test = {@};"];

/// The first could be a row of under four cells.
pub const TITLES: &[&str] = &[
    "#1",
    "",
    "Map",
    "map",
    "MAP",
    "Example 1",
    "地图",
    "**Board**",
    "```text",
    "my grid",
    "A small one: 2 of them (at most)",
    "### Level 2",
    "// see below",
    "n = 2",
    "A,B,C",
    "Keys {'a': 1}",
];

/// Open ground, stone and water. The first needs four columns.
pub const SYMBOLS: &[[&str; 3]] = &[
    ["0", "1", "2"],
    ["O", "#", "W"],
    ["O", "R", "W"],
    ["o", "r", "w"],
    ["e", "X", "w"],
    ["·", "#", "~"],
    ["🟩", "🪨", "🌊"],
];

pub const REMARKS: &[&str] = &[
    "   # water at (1, 1)",
    " <- top",
    "\"\"\".split(\"\\n\")",
    " // [0]",
    "¡¯",
    ": wall",
    " is the last row.",
    " (Wet)",
];

pub const LOOK_ALIKES: &[(char, &str)] = &[
    (',', ","),
    (',', "，"),
    (',', "、\u{200b}"),
    ('-', "−"),
    ('-', "－"),
    (' ', "\u{a0}"),
    (' ', "&nbsp;"),
    ('[', "【"),
    (']', "】"),
    ('.', "。"),
    ('*', "∗"),
    ('4', "４"),
];

/// These give no answer, no error and no note.
pub const SILENT: &[&str] = &[
    "",
    "I think that this one takes two rolls.",
    "Code\n\n1\n2\n3\n4\nclass Solution:",
    "Expected:\n-1",
    "---\n\n-> 2\n\nback = [[-1, 0], [0, -1]]\n\n**Constraints:**",
    "<p>Each cell is <code>&quot;S&quot;</code> or in the range [1, n<sup>2</sup>].</p>",
    "int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};\nqueue<int> q{{1}};",
    "if r >= 0 && !done[r][c] {\n\thome := land[r][c] == \"S\"\n}",
    "seen = [[-1] * n for _ in range(n)]\nif c in (\"S\", \"D\"):\n    x = d",
    "### **...**\n\n从方格 1 [第 5 行，第 0 列] 开始。",
    "seen[idx] = xs[idx];\n\n***\n\nif (['S', 'D'].includes(c)) {&#10;}",
];

/// These give a note, wherever they stand.
pub const SKIPPED: &[&str] = &["// @", "/* @ */", "Output: @"];

/// These files give their board once, and a note.
pub const NOTED: &[&str] = &[
    "Say it is `@`, and roll.\n\nInput: board = @",
    "Input: @\n\nboard = []\nfill(board)",
    r#"[{"id":1},"first",{"board":@}]"#,
    r#"{"board":@,"grid":@,"a":{"expected":1}}"#,
    r#"{"a":"S.D","expcted":1,"board":@}"#,
];

/// These files give an error, and no answer.
pub const REFUSED: &[&str] = &[
    "Input: board = null\nOutput: 1",
    "/* @",
    "@]",
    r#""land":@,"expected":1}"#,
    r#"{"grid":@}"#,
    r#"{"board":@,"expected":null}"#,
    r#"1,"[[""S"",""D""]]""#,
    r#"x = "[[\"S\",\"D\"]]""#,
    "[[\"S\",\"D],\n[\".\",\".\"]]",
    "[[-1,010],[-1,3]]",
    "[[-1,-1],[-1,3",
    "[[[[-1]]]]",
    "[[-1,[3]],[-1]]\n[[-1]]\nnull",
    "- ['.', '*']\n- ['S', 'D']",
    "S,,D",
    "S.D\n3x3",
    "3 3",
    "0 0\n0 3",
    "1\n2\n3 9\n1\n9 3",
    "1\n1\n3 9\n9 3",
];
