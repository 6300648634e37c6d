funcdef int Counter();
funcdef void Action(int round);

// The closure keeps its own copy of `count` from call to call.
Counter@ counterFrom(int count)
{
    return [count]() { return ++count; };
}

void repeat(int times, Action@ action)
{
    for (int round = 0; round < times; round++)
        action(round);
}
