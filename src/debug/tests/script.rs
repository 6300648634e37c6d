use super::{GATE, line_in, name_in};
use crate::debug::memory::rewritten;
use crate::debug::script::{Content, Script, Target};
use crate::lower::Generated;
use crate::options::Layout;

#[test]
fn a_source_line_has_the_output_lines_with_its_statements() {
    let script = Script::new(&rewritten(GATE, Layout::Paged));
    let cases = [
        (4, Target::Lines(5, vec![5])),
        (6, Target::Lines(7, vec![1007])),
        (8, Target::Lines(9, vec![1009])),
        (12, Target::Lines(12, vec![12, 1012])),
        (19, Target::Lines(19, vec![19])),
        (21, Target::Joined),
        (23, Target::Nowhere),
    ];
    for (line, target) in cases {
        assert_eq!(script.target(line), target, "line {line}");
    }
}

#[test]
fn no_generated_line_counts_as_the_users() {
    let output = rewritten(GATE, Layout::Paged);
    let script = Script::new(&output);
    for text in ["TArray<UObject> AslKept_", "int AslLimit_", "struct FStep", "class UAsl_", "AslBox.Value ="] {
        assert_eq!(script.content(line_in(&output, text)), Some(Content::Generated), "{text}");
    }
    assert_eq!(script.content(21), Some(Content::Generated));
    assert_eq!(script.content(line_in(&output, "AslShared0_Step =")), Some(Content::Head));
    assert!(script.is_generated_at(name_in(&output, "Asl_AGate_Only"), 18));
    assert!(!script.is_generated_at("Only", 18));
}

#[test]
fn a_joined_script_keeps_its_lines_and_its_frames_are_guessed() {
    let output = rewritten(GATE, Layout::Joined);
    let script = Script::new(&output);
    assert_eq!([7, 8, 9].map(|line| script.target(line)), [const { Target::Joined }; 3]);
    assert_eq!(script.target(14), Target::Lines(14, vec![14]));
    assert_eq!(script.frame_name(name_in(&output, "Asl_AGate_Arm_Twice")).unwrap(), "Arm::<lambda Twice>");
    assert_eq!(script.frame_name("Arm"), None);
}

#[test]
fn a_note_names_a_frame_that_no_guess_could() {
    let output = rewritten(&GATE.replace("Arm", "Arm_It"), Layout::Paged);
    let name = Script::new(&output).frame_name(name_in(&output, "Asl_AGate_Arm_It_Twice"));
    assert_eq!(name.unwrap(), "Arm_It::<lambda Twice>");
}

#[test]
fn a_users_names_are_not_taken_for_generated_ones() {
    for name in
        ["Asleep", "Aslan", "Asl", "Asl_", "AslValue", "AslShared_X", "AslKept_Coins", "AslArgs", "Aslan_123456789012"]
    {
        assert_eq!(Generated::of(name), None, "{name}");
    }
}
