UCLASS(Abstract)
// <- attribute
//     ^ attribute
class APump : AActor
// <- keyword.type
//    ^ type
//            ^ type
{
    access Crew = private, * (readonly);
    // <- keyword
    //     ^ label
    //                        ^ keyword.modifier
    TArray<int> Rates;
    // <- type
    //    ^ punctuation.bracket
    //          ^ property
    default Tag = n"Pump";
    // <- keyword
    //            ^ string.special.symbol
    #if EDITOR
    // <- keyword.directive
    void Tick(float Dt) override
    //   ^ function
    //                  ^ keyword.modifier
    {
        Super::Tick(Dt, Scale = 2.f);
        // <- variable.builtin
        //     ^ function.call
        //              ^ variable.parameter
        //                      ^ number
        if (Cast<APump>(Other) != nullptr)
        // <- keyword.conditional
        //  ^ keyword.operator
        //                        ^ constant.builtin
            Log(f"at\t{Other.Rate :.2}"); /* why */
            //    ^ string
            //      ^ string.escape
            //        ^ punctuation.special
            //         ^ variable
            //               ^ property
            //                     ^ string.special
            //                               ^ comment
    }
    #endif
}

enum EPump { Off }
//           ^ constant

delegate void FStep() owning;
//                    ^ keyword.modifier
