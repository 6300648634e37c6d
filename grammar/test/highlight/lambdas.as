void Watch(int Count)
//         ^ type.builtin
//             ^ variable.parameter
{
    Opened.AddLambda([Count, FVector Start = Origin](int Force) once -> bool {
    //     ^ function.method.call
    //               ^ punctuation.special.capture
    //                ^ variable.capture
    //                       ^ type
    //                               ^ variable.capture
    //                                       ^ variable
    //                                             ^ punctuation.special.capture
    //                                                   ^ variable.parameter.lambda
    //                                                          ^ keyword.modifier
    //                                                               ^ operator
    //                                                                  ^ type.builtin
        return Rows[Count] > Force;
        // <- keyword.return
        //         ^ punctuation.bracket
        //          ^ variable.capture
    });
    Later([=, this, &Count] mutable {});
    // <- function.call
    //     ^ variable.capture
    //        ^ variable.builtin
    //               ^ variable.capture
    //                      ^ keyword.modifier
    int once = 1;
    //  ^ variable
}
