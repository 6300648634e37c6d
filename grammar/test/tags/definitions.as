event void FOnOpened(int Force);
//         ^ definition.type
enum EState { Shut }
//   ^ definition.type
//            ^ definition.constant
interface IDoor { void Open(); }
//        ^ definition.interface
//                     ^ definition.method
struct FHinge { FHinge() {} }
//     ^ definition.class
//              ^ definition.method
namespace Doors { void Reset() {} }
//        ^ definition.module
//                     ^ definition.function
void Slam() { Doors::Reset(); }
//   ^ definition.function
//                   ^ reference.call

class ADoor : AActor
//    ^ definition.class
//            ^ reference.class
{
    FOnOpened Opened;
    //        ^ definition.field

    void Watch(int Count)
    //   ^ definition.method
    {
        auto Twice = [](int A) { return A * 2; };
        //   ^ definition.function
        Opened.AddLambda([Count](int Force) { Slam(); });
        //     ^ reference.call
        //               ^ definition.lambda
        //                                    ^ reference.call
    }
}
