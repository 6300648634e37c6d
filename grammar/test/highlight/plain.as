import void log(int) from "util";
// <- keyword.import
//          ^ function
//                   ^ keyword.import
[Hidden] shared class Pump
// ^ attribute
//       ^ keyword.modifier
{
    Pump(Valve@ from, int &out event)
    // <- constructor
    //        ^ operator
    //          ^ variable.parameter
    //                     ^ keyword.modifier
    //                         ^ variable.parameter
    {
        while (from !is null and true) ui::draw('x');
        // <- keyword.repeat
        //     ^ variable.parameter
        //          ^ keyword.operator
        //                       ^ boolean
        //                             ^ module
        //                                      ^ character
        try { sort(function(a) {}); } catch {}
        // <- keyword.exception
        //         ^ keyword
    }
}
