#include "helpers.as"

void main()
{
    Counter@ next = counterFrom(10);
    print("next: " + next());
    print("next: " + next());

    string greeting = "hello";
    repeat(3, [greeting](int round) {
        print(greeting + " " + round);
    });
}
