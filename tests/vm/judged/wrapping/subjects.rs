//! The types of variable that the cases capture, with every way to change each. `$` stands for the variable.

use crate::random::Random;

pub struct Subject {
    pub ty: &'static str,
    /// Two different values.
    pub values: [&'static str; 2],
    /// A statement that prints it.
    pub show: &'static str,
    pub changes: &'static [&'static str],
    /// An expression of the same type that is computed from it.
    pub derived: &'static str,
    /// Whether a range-for can go over it.
    pub is_container: bool,
    /// Whether a parameter can be a reference to it.
    pub has_references: bool,
}

const IN_UNREAL: Subject = Subject {
    ty: "",
    values: ["", ""],
    show: "Show($);",
    changes: &[],
    derived: "$",
    is_container: false,
    has_references: true,
};

pub const UNREAL: &[Subject] = &[
    Subject {
        ty: "int",
        values: ["5", "8"],
        changes: &[
            "$ += 1;",
            "$++;",
            "Bump($);",
            "Bump(($));",
            "Bump(Value = $);",
            "Fetch($);",
            "Either($);",
            "Show(f\"{Bumped($)}\");",
            "FClip Clip($);",
            "FClip Clip = FClip($);",
            "FClip Clip; Clip.Load($);",
            "FClip Clip; Clip += $;",
            "FClip Clip; Show(Clip + $);",
            "FClip Clip; Show($ * Clip);",
            "FClip Clip; Show(Clip[$]);",
            "FClip Clip; Show(Clip($));",
        ],
        derived: "$ + 1",
        ..IN_UNREAL
    },
    Subject {
        ty: "FBag",
        values: ["MakeBag(1)", "MakeBag(2)"],
        changes: &[
            "$ = MakeBag(20);",
            "$.Count += 1;",
            "$.Grow();",
            "$.Refill();",
            "Show($.Peek());",
            "Show($.Next);",
            "Show($.GetNext());",
            "$.Size = 3;",
            "$.Part.Count += 1;",
            "$.Access().Grow();",
            "$ += 2;",
            "$++;",
            "Show($ + 1);",
            "Show(2 * $);",
            "Show(-$);",
            "Show($[1]);",
            "Show($(1));",
            "const FBag Fixed; Show($ == Fixed);",
            "const FBag Fixed; Show(Fixed < $);",
            "FClip Clip; Show(Clip - $);",
            "FClip Clip; Show($ / Clip);",
            "FClip Clip; Clip += $.Count;",
            "Bump($.Inner.Count);",
            "Show($.Inner.Next);",
            "$.Marks.Add(1);",
            "FBag& Alias = $; Alias.Count += 1;",
            "for (auto Pair : $.Table) { Pair.Value.Count += 1; }",
        ],
        derived: "MakeBag($.Count + 1)",
        ..IN_UNREAL
    },
    Subject {
        ty: "FTicket",
        values: ["MakeTicket(1)", "MakeTicket(5)"],
        show: "Show($.Count);",
        changes: &["int Converted = $; Show(Converted);", "Show(Distance($, 0));"],
        ..IN_UNREAL
    },
    Subject {
        ty: "TMap<int, FBag>",
        values: ["MakeBagMap(1)", "MakeBagMap(2)"],
        changes: &[
            "for (auto Pair : $) { Pair.Value.Count += 1; }",
            "for (auto Pair : $) { Pair.Value.Grow(); }",
            "for (auto Pair : $) { Show(Pair.Value.Next); }",
            // The stand-in host rejects this one, so it counts only with `ASL_VM_HOST`.
            "for (auto Pair : $) { Pair.Value = MakeBag(20); }",
            "for (auto Pair : $) { FBag& Bag = Pair.Value; Bag.Count += 1; }",
            "for (auto Pair : $) { for (auto Entry : Pair.Value.Table) { Entry.Value.Grow(); } }",
            "$[1].Count += 1;",
            "$.Add($.Num() + 1, MakeBag(20));",
        ],
        is_container: true,
        ..IN_UNREAL
    },
    Subject {
        ty: "TMap<int, int>",
        values: ["MakeIntMap(1)", "MakeIntMap(2)"],
        changes: &["for (auto Pair : $) { Bump(Pair.Value); }", "$.Remove(2);"],
        is_container: true,
        ..IN_UNREAL
    },
    Subject {
        ty: "TArray<FBag>",
        values: ["MakeBags(1)", "MakeBags(2)"],
        changes: &[
            "for (FBag& Bag : $) { Bag.Count += 1; }",
            "for (FBag& Bag : $) { Show(Bag.Next); }",
            "Show($[0].Next);",
            "Show(-$[0]);",
            "$.Last().Grow();",
            "$.Swap(0, 1);",
        ],
        is_container: true,
        ..IN_UNREAL
    },
    Subject {
        ty: "TArray<int>",
        values: ["MakeInts(1)", "MakeInts(5)"],
        changes: &["$.Add(3);", "$[0] += 1;", "Bump($.Last());", "FClip Clip; Clip += $[1];"],
        derived: "MakeInts($[0] + 1)",
        is_container: true,
        ..IN_UNREAL
    },
    Subject {
        ty: "TOptional<int>",
        values: ["MakeOptional(1)", "MakeOptional(2)"],
        show: "Show($.GetValue());",
        changes: &["$.Set($.GetValue() + 1);", "Bump($.GetValue());"],
        ..IN_UNREAL
    },
    Subject {
        ty: "FString",
        values: ["MakeText(1)", "MakeText(3)"],
        changes: &["$ += \"b\";", "$.Append(\"c\");", "$.Empty();"],
        derived: "$ + \".\"",
        ..IN_UNREAL
    },
    Subject {
        ty: "FVector",
        values: ["FVector(1, 0, 0)", "FVector(2, 0, 0)"],
        changes: &["$.X += 1;", "$ += FVector(0, 1, 0);"],
        derived: "$ * 2.0",
        ..IN_UNREAL
    },
    Subject {
        ty: "FRandomStream",
        values: ["FRandomStream(7)", "FRandomStream(8)"],
        show: "Show($.RandRange(1, 1000));",
        changes: &["Show($.RandRange(1, 6));"],
        ..IN_UNREAL
    },
    Subject {
        ty: "FDice",
        values: ["MakeDice(7)", "MakeDice(8)"],
        show: "Show($.Roll());",
        changes: &["Show($.Roll());", "Show($.Stream.RandRange(1, 6));"],
        ..IN_UNREAL
    },
    Subject {
        ty: "UPart",
        values: ["MakePart(1)", "MakePart(5)"],
        changes: &["$.Count += 1;", "$ = MakePart($.Count + 1);", "Reseat($);"],
        derived: "MakePart($.Count + 1)",
        ..IN_UNREAL
    },
];

const IN_PLAIN: Subject = Subject { show: "show($);", ..IN_UNREAL };
const WITH_HISTORY: Subject = Subject { show: "show($.count + $.history);", changes: &["$.count += 1;"], ..IN_PLAIN };

pub const PLAIN: &[Subject] = &[
    Subject {
        ty: "int",
        values: ["5", "8"],
        changes: &[
            "$ += 1;",
            "$++;",
            "fetch($);",
            "fetch(value: $);",
            "int other = 0; (never() ? other : $) += 1;",
            "Clip clip($);",
            "Clip clip; clip.load($);",
            "Clip clip; clip += $;",
            "Clip clip; show(clip + $);",
            "Clip clip; show(clip[$]);",
            "Clip clip; show(clip($));",
            "make_table(47).get(\"a\", $);",
        ],
        has_references: false,
        ..IN_PLAIN
    },
    Subject {
        ty: "string",
        values: ["\"one\"", "\"two\""],
        changes: &["$ += \"b\";", "$[0] = 65;", "$.insert(0, \"c\");", "$.resize(2);", "fetch($);"],
        has_references: false,
        ..IN_PLAIN
    },
    Subject {
        ty: "Bag",
        values: ["Bag(1)", "Bag(2)"],
        changes: &[
            "$ = Bag(20);",
            "$.count += 1;",
            "$.grow();",
            "fill($);",
            "show($.peek());",
            "show($.next);",
            "$.size = 3;",
            "$.slot[1] = 3;",
            "$.access().grow();",
            "$ += 2;",
            "$++;",
            "show($ + 1);",
            "show(2 * $);",
            "show(-$);",
            "show($[1]);",
            "show($(1));",
            "show($ == 1);",
            "Clip clip; show(clip - $);",
            "Clip clip; show($ / clip);",
            "fetch($.inner.count);",
            "show($.inner.next);",
            "$.marks.insertLast(1);",
            "Bag@ alias = $; alias.count += 1;",
        ],
        ..IN_PLAIN
    },
    Subject {
        ty: "Bag@",
        values: ["Bag(1)", "Bag(2)"],
        changes: &[
            "$.count += 1;",
            "@$ = Bag($.count + 1);",
            "reseat($);",
            "reseat(@$);",
            "$ = Bag(20);",
            "show($.next);",
        ],
        has_references: false,
        ..IN_PLAIN
    },
    Subject {
        ty: "array<int>",
        values: ["make_ints(1)", "make_ints(5)"],
        changes: &["$.insertLast(3);", "$[0] += 1;", "fetch($[1]);", "$.reverse();", "$ = make_ints(20);"],
        ..IN_PLAIN
    },
    Subject {
        ty: "array<Bag>",
        values: ["make_bags(1)", "make_bags(5)"],
        changes: &["show($[0].next);", "fill($[1]);", "for (uint i = 0; i < $.length(); ++i) { $[i].grow(); }"],
        ..IN_PLAIN
    },
    Subject {
        ty: "dictionary",
        values: ["make_table(1)", "make_table(5)"],
        changes: &[
            "$.set(\"b\", 2);",
            "show(int($[\"missing\"]));",
            "array<string> keys = $.getKeys(); \
             for (uint i = 0; i < keys.length(); ++i) { $[keys[i]] = int($[keys[i]]) + 1; }",
        ],
        ..IN_PLAIN
    },
    Subject { ty: "Constructed", values: ["Constructed(1)", "Constructed(2)"], ..WITH_HISTORY },
    Subject { ty: "Assigned", values: ["Assigned(1)", "Assigned(2)"], ..WITH_HISTORY },
    Subject { ty: "Both", values: ["Both(1)", "Both(2)"], ..WITH_HISTORY },
    Subject { ty: "NoDefault", values: ["NoDefault(1)", "NoDefault(2)"], ..WITH_HISTORY },
];

/// A subject and one of its changes. A subject with few changes still comes up often enough.
pub fn choose(subjects: &'static [Subject], random: &mut Random) -> (&'static Subject, &'static str) {
    let mut weighted = Vec::new();
    for subject in subjects {
        weighted.extend(std::iter::repeat_n(subject, subject.changes.len().max(4)));
    }
    let subject = random.pick(&weighted).unwrap();
    (subject, random.pick(subject.changes).unwrap())
}
