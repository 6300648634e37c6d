//! Scripts in the shape of a shipped game's: about 3 KB each, a fifth of them with two or three lambdas.

use std::fs;
use std::path::{Path, PathBuf};

/// A class whose first `lambdas` methods each bind a lambda to an event of the class before it.
pub fn script(index: usize, methods: usize, lambdas: usize) -> String {
    let neighbour = index.saturating_sub(1);
    let mut text = format!(
        "event void FOnThing{index}(AActor Source, float Amount);\n\nUCLASS(Abstract)\nclass AThing{index} : AActor\n{{\n\
         \tUPROPERTY(EditAnywhere, Category = \"Settings\")\n\tAThing{neighbour} Neighbour;\n\n\
         \tFOnThing{index} OnChanged;\n\tTArray<FVector> Points;\n\tprivate float Total = 0.0;\n"
    );
    for method in 0..methods {
        let handler = match method {
            _ if method < lambdas => {
                "[=](AActor Source, float Amount) {\n\t\t\tTotal += Amount * Scale;\n\t\t\tLog(f\"{Source} {Count}\");\n\t\t}"
            }
            _ => "n\"OnNeighbourChanged\"",
        };
        text += &format!(
            "\n\t// Moves along the points, and listens to the neighbour.\n\tUFUNCTION()\n\tvoid Step{method}(float Scale)\n\t{{\n\
             \t\tauto Count = Neighbour.Points.Num();\n\t\tfor (int Index = 0; Index < Count; ++Index)\n\t\t{{\n\
             \t\t\tif (Points[Index].Size() > Scale * 2.0)\n\t\t\t\tAddActorWorldOffset(Points[Index] * Scale);\n\t\t}}\n\
             \t\tNeighbour.OnChanged.AddUFunction(this, {handler});\n\t\tTotal = Math::Max(Total, 0.0);\n\t}}\n"
        );
    }
    text + "}\n"
}

#[allow(dead_code, reason = "not every benchmark needs a whole project")]
pub fn project(root: &Path, count: usize, has_lambdas: bool) -> PathBuf {
    for index in 0..count {
        let folder = root.join(format!("Level{}/Area{}", index / 400, index / 8));
        let lambdas = if has_lambdas && index % 5 == 0 { 2 + index % 2 } else { 0 };
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("Thing{index}.as")), script(index, 4 + index % 7, lambdas)).unwrap();
    }
    root.to_owned()
}
