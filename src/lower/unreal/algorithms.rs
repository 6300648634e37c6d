//! The statements of each algorithm of an array.
//!
//! They use indices, as the editor forbids `Swap` during a range-for, and as they may share a line with other code.

use crate::analysis::AlgorithmKind;
use crate::analysis::unreal::AlgorithmTypes;

pub(super) const ARRAY: &str = "AslArray";

const EACH: &str = "for (int AslIndex = 0; AslIndex < AslCount; ++AslIndex)";
const ELEMENT: &str = "AslArray[AslIndex]";

/// `call` gives the call of the lambda for some arguments.
pub(super) fn statements(kind: AlgorithmKind, types: &AlgorithmTypes, call: impl Fn(&str) -> String) -> String {
    use AlgorithmKind::*;
    let AlgorithmTypes { element, is_small, key, is_key_small, result } = types;
    let value = call(ELEMENT);
    let until = |test: &str, then: &str, otherwise: &str| format!("{EACH}\n    if ({test}) {then}\n{otherwise}");
    let (give, give_nothing) = if result.is("TOptional") {
        (format!("{{ {result} AslFound; AslFound.Set({ELEMENT}); return AslFound; }}"), format!("return {result}();"))
    } else {
        (format!("return {ELEMENT};"), "return nullptr;".to_owned())
    };
    let keep = if *is_small {
        format!("AslArray[AslKept] = {ELEMENT};")
    } else {
        "if (AslKept != AslIndex) AslArray.Swap(AslKept, AslIndex);".to_owned()
    };
    let values = if *is_key_small {
        format!("TArray<{key}> AslValues;\nAslValues.SetNum(AslCount);\n{EACH}\n    AslValues[AslIndex] = {value};")
    } else {
        format!("TArray<{key}> AslValues;\nAslValues.Reserve(AslCount);\n{EACH}\n    AslValues.Add({value});")
    };
    let statements = match kind {
        ContainsByPredicate => until(&value, "return true;", "return false;"),
        AllOf => until(&format!("!{value}"), "return false;", "return true;"),
        IndexOfByPredicate => until(&value, "return AslIndex;", "return -1;"),
        FindByPredicate => until(&value, &give, &give_nothing),
        CountIf => format!("int AslFound = 0;\n{}", until(&value, "++AslFound;", "return AslFound;")),
        FilterByPredicate => {
            format!("{result} AslFound;\n{}", until(&value, &format!("AslFound.Add({ELEMENT});"), "return AslFound;"))
        }
        Transform => format!("{values}\nreturn AslValues;"),
        MinElementBy | MaxElementBy => {
            let is_better = if kind == MinElementBy { "AslKey < AslBest" } else { "AslBest < AslKey" };
            format!(
                "if (AslCount == 0) {give_nothing}
int AslIndex = 0;
{key} AslBest = {value};
for (int AslNext = 1; AslNext < AslCount; ++AslNext) {{
    {key} AslKey = {};
    if ({is_better}) {{ AslBest = AslKey; AslIndex = AslNext; }}
}}
{give}",
                call("AslArray[AslNext]")
            )
        }
        RemoveAll => format!(
            "int AslKept = 0;
{EACH} {{
    if ({value}) continue;
    {keep}
    ++AslKept;
}}
AslArray.SetNum(AslKept);
return AslCount - AslKept;"
        ),
        RemoveAllSwap => format!(
            "int AslKept = AslCount;
int AslIndex = 0;
while (AslIndex < AslKept) {{
    if ({value}) {{ AslArray.RemoveAtSwap(AslIndex); --AslKept; }}
    else ++AslIndex;
}}
return AslCount - AslKept;"
        ),
        Sort | StableSort if *is_small => {
            merge_sort(ARRAY, &element.to_string(), &call("AslArray[AslRight], AslArray[AslLeft]"))
        }
        Sort | StableSort => sort(&call("AslArray[AslOrder[AslRight]], AslArray[AslOrder[AslLeft]]")),
        SortBy => format!("{values}\n{}", sort("AslValues[AslOrder[AslRight]] < AslValues[AslOrder[AslLeft]]")),
    };
    format!("int AslCount = AslArray.Num();\n{statements}")
}

/// Each pass moves every element once, so no ordering, however bad, can lose one.
fn merge_sort(array: &str, element: &str, is_right_less: &str) -> String {
    format!(
        "TArray<{element}> AslMerged = {array};
for (int AslWidth = 1; AslWidth < AslCount; AslWidth *= 2) {{
    for (int AslStart = 0; AslStart + AslWidth < AslCount; AslStart += 2 * AslWidth) {{
        int AslMiddle = AslStart + AslWidth;
        int AslEnd = AslMiddle + AslWidth;
        if (AslEnd > AslCount) AslEnd = AslCount;
        int AslLeft = AslStart;
        int AslRight = AslMiddle;
        for (int AslIndex = AslStart; AslIndex < AslEnd; ++AslIndex) {{
            if (AslLeft == AslMiddle || (AslRight != AslEnd && {is_right_less})) {{
                AslMerged[AslIndex] = {array}[AslRight];
                ++AslRight;
            }} else {{
                AslMerged[AslIndex] = {array}[AslLeft];
                ++AslLeft;
            }}
        }}
    }}
    {array} = AslMerged;
}}"
    )
}

/// Sorts the indices, and then swaps along each cycle, so that no element is copied.
fn sort(is_right_less: &str) -> String {
    let merge_sort = merge_sort("AslOrder", "int", is_right_less);
    format!(
        "TArray<int> AslOrder;
AslOrder.Reserve(AslCount);
{EACH}
    AslOrder.Add(AslIndex);
{merge_sort}
{EACH} {{
    int AslAt = AslIndex;
    while (AslOrder[AslAt] != AslIndex) {{
        int AslNext = AslOrder[AslAt];
        AslArray.Swap(AslAt, AslNext);
        AslOrder[AslAt] = AslAt;
        AslAt = AslNext;
    }}
    AslOrder[AslAt] = AslAt;
}}"
    )
}
