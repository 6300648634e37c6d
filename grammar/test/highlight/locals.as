delegate void FOnHit(int Leaked);

void Watch(int Count)
{
    int Total = 0;
    Bind([Count, Total](int Force) {
        Log(f"{Count} {Force}");
        //     ^ variable.capture
        //             ^ variable.parameter.lambda
        Draw(Total, Game::Count, Box.Count, Count = Leaked);
        //   ^ variable.capture
        //                ^ variable
        //                           ^ property
        //                                  ^ variable.parameter
        //                                          ^ variable
        Bind([Force](int Count) { Draw(Force, Count); });
        //                             ^ variable.capture
        //                                    ^ variable.parameter.lambda
        { int Count = 1; Draw(Count); }
        //                    ^ variable
        for (int Total = 0; Total < Count; ++Total) {}
        //                  ^ variable
        //                          ^ variable.capture
        for (int Count : Rows) Draw(Count);
        //                          ^ variable
    });
    Draw(Count, Total, Force);
    //   ^ variable.parameter
    //          ^ variable
    //                 ^ variable
}
